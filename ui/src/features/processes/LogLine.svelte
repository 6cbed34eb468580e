<!-- One line of a process's output, in its colours. -->
<script lang="ts">
  import type { ClassValue } from "svelte/elements";
  import { displayText } from "../../kit/control-characters";
  import type { OutputLine } from "../../model/processes/log-buffer";
  import { spansOf, type TextStyle } from "../../model/processes/log-colours";

  const { line }: { line: OutputLine } = $props();

  function classesOf({ colour, background, inverse, ...marks }: TextStyle): ClassValue {
    const tint = inverse ? (colour ?? "grey") : background;
    // A tinted span has the theme's own text colour, which is legible on every tint.
    return tint ? [tint, "tinted", marks] : [colour, marks];
  }
</script>

<!-- prettier-ignore -->
<div>{#each spansOf(line.raw, line.style) as { text, style }, index (index)}<span class={classesOf(style)}>{displayText(text)}</span>{/each}</div>

<style>
  span {
    color: var(--hue, inherit);
  }
  .grey,
  .faint {
    --hue: var(--dim);
  }
  .red {
    --hue: var(--danger);
  }
  .yellow {
    --hue: var(--warning);
  }
  .green {
    --hue: var(--success);
  }
  .cyan {
    --hue: var(--accent);
  }
  .blue {
    --hue: var(--code-name);
  }
  .magenta {
    --hue: var(--code-keyword);
  }
  .tinted {
    background: color-mix(in srgb, var(--hue) 24%, transparent);
    color: inherit;
  }
  .bold {
    font-weight: 700;
  }
  .italic {
    font-style: italic;
  }
  .underlined {
    text-decoration: underline;
  }
</style>
