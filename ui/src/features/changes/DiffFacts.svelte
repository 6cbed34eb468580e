<!-- Says what has changed about a file apart from its lines, such as its name or its mode. -->
<script lang="ts">
  import type { DiffShape, SideShape } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  const { shape, showsRename = true }: { shape: DiffShape; showsRename?: boolean } = $props();

  const facts = $derived.by(() => {
    const { from, before, after, binary, secret, hunks } = shape;
    if (after?.kind === "large") return [t("diff-outgrown")];
    const kind = (after ?? before)?.kind ?? "file";
    const describeChange = (before: SideShape, after: SideShape): (string | false)[] => {
      const modes = { before: before.mode ?? "", after: after.mode ?? "" };
      const encodings = { before: before.encoding ?? "none", after: after.encoding ?? "none" };
      if (before.kind !== kind) return [t("diff-became", { before: before.kind, kind })];
      return [
        kind === "link" && hunks.length > 0 && t("diff-link"),
        modes.before !== modes.after && t("diff-mode", modes),
        encodings.before !== encodings.after && t("diff-mark", encodings),
      ];
    };
    return [
      showsRename && from && t("diff-renamed", { path: displayName(from) }),
      ...(before && after ? describeChange(before, after) : []),
      before && !after && t("diff-deleted", { kind }),
      after && !before && t("diff-added", { kind }),
      secret && t("diff-secret"),
      binary &&
        !secret &&
        t("diff-binary", { before: before?.bytes ?? 0, after: after?.bytes ?? 0 }),
      !binary && hunks.length === 0 && kind === "file" && t("diff-no-lines"),
    ].filter(Boolean);
  });
</script>

{#if facts.length > 0}<p class="dim verbatim selectable">{facts.join(" ")}</p>{/if}

<style>
  p {
    flex: none;
    padding: 7px 14px;
  }
</style>
