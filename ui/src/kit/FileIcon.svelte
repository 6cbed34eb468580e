<!-- The icon of a folder, or of a file by its extension. -->
<script lang="ts" module>
  import {
    Database,
    File,
    FileArchive,
    FileBraces,
    FileCode,
    FileCog,
    FileImage,
    FileTerminal,
    FileText,
    Folder,
    FolderOpen,
  } from "@lucide/svelte";
  import type { Icon } from "./icon";

  const EXTENSIONS_BY_ICON: [Icon, string][] = [
    [
      FileCode,
      "c cc cpp cs css dart ex go h hpp html java js jsx kt lua mjs php py rb rs scala scss svelte swift ts tsx vue xml zig",
    ],
    [FileBraces, "json jsonc jsonl"],
    [
      FileCog,
      "cfg conf dockerfile editorconfig env gitattributes gitignore ini lock makefile toml yaml yml",
    ],
    [FileTerminal, "bash bat cmd fish ps1 sh zsh"],
    [FileText, "adoc csv ftl license log markdown md pdf readme rst tsv txt"],
    [FileImage, "avif bmp gif icns ico jpeg jpg png svg webp"],
    [FileArchive, "7z bz2 deb gz jar rpm tar tgz xz zip zst"],
    [Database, "db sql sqlite"],
  ];
  const ICONS_BY_EXTENSION = new Map(
    EXTENSIONS_BY_ICON.flatMap(([icon, extensions]) =>
      extensions.split(" ").map((extension) => [extension, icon] as const),
    ),
  );
</script>

<script lang="ts">
  const {
    name,
    folder,
    open = false,
  }: { name: string; folder: boolean; open?: boolean } = $props();

  const Glyph = $derived.by(() => {
    if (folder) return open ? FolderOpen : Folder;
    return ICONS_BY_EXTENSION.get(name.split(/[./]/).at(-1)?.toLowerCase() ?? "") ?? File;
  });
</script>

<Glyph color={folder ? "var(--accent)" : "var(--dim)"} />
