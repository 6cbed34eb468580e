<!-- The text editor of an open file. -->
<script lang="ts">
  import { openSearchPanel } from "@codemirror/search";
  import { untrack } from "svelte";
  import { dependOn } from "../../kit/depend-on";
  import type { OpenFile } from "../../model/files/open-file.svelte";
  import { CodeEditor } from "./codemirror";

  const { file }: { file: OpenFile } = $props();

  let editor: CodeEditor | undefined = $state.raw();
  const readOnly = $derived(
    file.disk?.content.type === "text" && file.disk.content.read_only !== null,
  );

  export function line(): number {
    return editor?.line() ?? 1;
  }

  function create(parent: HTMLElement): () => void {
    const created = untrack(() => new CodeEditor(parent, file));
    editor = created;
    return () => created.close();
  }

  $effect(() => editor?.setReadOnly(readOnly));
  $effect(() => editor?.updateLanguage());

  $effect(() => {
    dependOn(editor, file.revision);
    untrack(() => editor?.syncText());
  });

  $effect(() => {
    const request = file.viewRequest;
    if (!editor || !request) return;
    file.viewRequest = null;
    if (request.line) editor.goTo(request.line);
    if (request.focus) editor.view.focus();
    if (request.find) openSearchPanel(editor.view);
  });
</script>

<div class="editor selectable" {@attach create}></div>

<style>
  .editor {
    position: absolute;
    inset: 0;
  }
  .editor :global {
    .cm-editor {
      height: 100%;
      outline: none;
    }
    .cm-scroller {
      font: var(--size-code) / 1.75 var(--mono);
      font-variant-ligatures: none;
    }
    .cm-editor .cm-content {
      padding: 8px 0;
      outline: none;
      caret-color: var(--text);
    }
    /*
     * CodeMirror puts an empty image on each side of a widget, such as the part of a long line that
     * it leaves out, or a control character. With accessibility on, WebKitGTK counts each image in
     * the selection's offset but not in the box's text. It then looks that offset up in a table
     * that it makes only for text beyond Latin-1, and aborts on the overflow
     * (AccessibilityObjectAtspi::selectionChanged, seen in 2.50). With `content`, the element keeps
     * its box and is no longer an image.
     */
    .cm-editor .cm-widgetBuffer {
      content: "";
      display: inline-block;
    }
    .cm-editor .cm-gutters {
      flex: none;
      border: 0;
      background: var(--background);
      color: var(--dim);
      -webkit-user-select: none;
      user-select: none;
    }
    .cm-editor .cm-lineNumbers .cm-gutterElement {
      min-width: 40px;
      padding: 0 8px;
    }
    .cm-editor :is(.cm-activeLine, .cm-activeLineGutter) {
      background: var(--hover);
    }
    .cm-editor :is(.cm-searchMatch, .cm-matchingBracket) {
      background: color-mix(in srgb, var(--warning) 24%, transparent);
    }
    .cm-kept {
      padding-block: 2px;
      background: color-mix(in srgb, var(--accent) 24%, transparent);
    }
    .cm-editor .cm-searchMatch-selected {
      outline: 1px solid var(--warning);
    }
    .cm-editor .cm-panels {
      z-index: 4;
      border-color: var(--line);
      background: var(--sidebar);
      color: var(--text);
    }
    .cm-editor .cm-panel {
      padding: 5px calc(var(--control) + 4px) 5px 10px;
    }
    .cm-editor .cm-panel label {
      display: inline-flex;
      align-items: center;
      min-height: calc(var(--control) - 4px);
      color: var(--dim);
      font-size: calc(var(--size) - 1px);
      gap: 3px;
      vertical-align: middle;
    }
    .cm-editor .cm-panel :is(.cm-textfield, .cm-button) {
      height: var(--control);
      padding: 0 8px;
      border: 1px solid var(--line);
      border-radius: 6px;
      background: var(--raised);
      font-size: calc(var(--size) - 1px);
    }
    .cm-editor .cm-panel.cm-search [name="close"] {
      top: 4px;
      width: var(--control);
      height: var(--control);
      color: var(--dim);
      font-size: 18px;
      text-align: center;
    }
    .cm-panel.cm-search .cm-textfield {
      width: clamp(90px, 100% - 160px, 220px);
    }
    .cm-panel [name="select"] {
      display: none;
    }
  }
</style>
