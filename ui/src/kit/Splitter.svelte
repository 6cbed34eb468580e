<script lang="ts">
  import { handleKey } from "./keys";

  interface Props {
    label: string;
    /** The width of the pane that it resizes, which lies on this `side` of it. */
    width: number;
    side: "left" | "right";
    min: number;
    max: number;
    onresize: (width: number) => void;
    /** The user has let go. */
    ondone: () => void;
  }
  const { label, width, side, min, max, onresize, ondone }: Props = $props();

  const STEP = 16;
  let grip = { x: 0, width: 0 };

  function resize(from: number, moved: number): void {
    onresize(Math.round(Math.max(min, Math.min(max, from + (side === "left" ? moved : -moved)))));
  }

  const step = (moved: number) => (): void => {
    resize(width, moved);
    ondone();
  };
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (a separator with a value is a widget) -->
<div
  role="separator"
  aria-label={label}
  aria-orientation="vertical"
  aria-valuenow={width}
  aria-valuemin={min}
  aria-valuemax={max}
  tabindex="0"
  onpointerdown={(event) => {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    grip = { x: event.clientX, width };
  }}
  onpointermove={(event) =>
    event.currentTarget.hasPointerCapture(event.pointerId) &&
    resize(grip.width, event.clientX - grip.x)}
  onlostpointercapture={ondone}
  onkeydown={(event) => handleKey(event, { ArrowLeft: step(-STEP), ArrowRight: step(STEP) })}
></div>

<style>
  div {
    position: relative;
    z-index: 5;
    flex: none;
    width: 1px;
    background: var(--line);
    cursor: col-resize;
    touch-action: none;
    outline-offset: 0;
  }
  div::after {
    content: "";
    position: absolute;
    inset: 0 -6px 0 -1px;
  }
  div:is(:hover, :active) {
    background: var(--accent);
  }
</style>
