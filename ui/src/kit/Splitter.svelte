<!-- The divider between two panes, which the pointer or the arrow keys move. -->
<script lang="ts">
  import { handleKey } from "./keys";

  interface Props {
    label: string;
    /** The width of the pane that is resized, which lies on `side` of the splitter. */
    width: number;
    side: "left" | "right";
    min: number;
    max: number;
    onresize: (width: number) => void;
    /** Called when the user has finished resizing. */
    ondone: () => void;
  }
  const { label, width, side, min, max, onresize, ondone }: Props = $props();

  const STEP_PX = 16;
  let dragStart = { x: 0, width: 0 };

  function resize(startWidth: number, distance: number): void {
    onresize(
      Math.round(
        Math.max(min, Math.min(max, startWidth + (side === "left" ? distance : -distance))),
      ),
    );
  }

  const step = (distance: number) => (): void => {
    resize(width, distance);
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
    dragStart = { x: event.clientX, width };
  }}
  onpointermove={(event) =>
    event.currentTarget.hasPointerCapture(event.pointerId) &&
    resize(dragStart.width, event.clientX - dragStart.x)}
  onlostpointercapture={ondone}
  onkeydown={(event) => handleKey(event, { ArrowLeft: step(-STEP_PX), ArrowRight: step(STEP_PX) })}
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
