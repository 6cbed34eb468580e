<!-- Draws Markdown tokens as elements. -->
<script lang="ts">
  import { Square, SquareCheck } from "@lucide/svelte";
  import type { MarkedToken, Token, Tokens } from "marked";
  import { t } from "../i18n";
  import PathLink from "../PathLink.svelte";
  import CodeBlock from "./CodeBlock.svelte";
  import { decodeEntities } from "./entities";
  import type { ElementToken, ImageToken } from "./html";
  import type { Links } from "./links";

  interface Props {
    tokens: Token[];
    links: Links;
  }
  const { tokens, links }: Props = $props();

  /** A token that can be drawn. In a file, a heading has a `slug` by which links find it. */
  type RenderedToken = (Exclude<MarkedToken, Tokens.Image> | ImageToken | ElementToken) & {
    slug?: string;
  };

  const WEB_ADDRESS = /^(https?:\/\/|mailto:)/i;

  /**
   * Matches text that has a slash or a file extension, and nothing of a command or an expression.
   */
  const PATH_LIKE = /^(?=.*(\/|\\|\.\w))[^\s(){}<>=;,'"`$*]{1,300}$/;

  function follow(event: MouseEvent & { currentTarget: HTMLAnchorElement }): void {
    event.preventDefault();
    links.follow(event.currentTarget.href, event.currentTarget.textContent);
  }
</script>

{#snippet cells(row: Tokens.TableCell[])}
  <tr>
    {#each row as cell, index (index)}
      <svelte:element this={cell.header ? "th" : "td"} style:text-align={cell.align}>
        {@render renderAll(cell.tokens)}
      </svelte:element>
    {/each}
  </tr>
{/snippet}

<!-- An image on the web is never fetched. It shows as a link to itself. -->
{#snippet linkText(token: Tokens.Link | Tokens.Image)}
  {#if token.type === "image"}{t("markdown-image", {
      description: token.text || token.href,
    })}{:else}{@render renderAll(token.tokens)}{/if}
{/snippet}

{#snippet element(token: ElementToken & { slug?: string })}
  <svelte:element
    this={token.tag}
    data-anchor={token.anchor}
    data-slug={token.slug}
    {...{ open: token.open, colspan: token.colspan, rowspan: token.rowspan }}
    style:text-align={token.align}
  >
    {@render renderAll(token.tokens)}
  </svelte:element>
{/snippet}

{#snippet renderAll(tokens: Token[])}
  {#each tokens as RenderedToken[] as token, index (index)}
    {#if token.type === "text"}
      {#if token.tokens}{@render renderAll(token.tokens)}{:else}{decodeEntities(token.raw)}{/if}
    {:else if token.type === "paragraph"}
      <p>{@render renderAll(token.tokens)}</p>
    {:else if token.type === "codespan"}
      <PathLink text={PATH_LIKE.test(token.text) ? token.text : null} find={links.find}>
        <code>{token.text}</code>
      </PathLink>
    {:else if token.type === "strong" || token.type === "em" || token.type === "del" || token.type === "blockquote"}
      <svelte:element this={token.type}>{@render renderAll(token.tokens)}</svelte:element>
    {:else if token.type === "heading"}
      <svelte:element this={`h${token.depth}`} data-slug={token.slug}>
        {@render renderAll(token.tokens)}
      </svelte:element>
    {:else if token.type === "element" && token.tag === "table"}
      <div class="table">{@render element(token)}</div>
    {:else if token.type === "element" && token.tag !== "br" && token.tag !== "hr"}
      {@render element(token)}
    {:else if token.type === "element"}
      <svelte:element this={token.tag} />
    {:else if token.type === "code"}
      <CodeBlock code={token.text} language={token.lang?.split(/\s/)[0] ?? ""} />
    {:else if token.type === "list"}
      <svelte:element
        this={token.ordered ? "ol" : "ul"}
        start={token.start === "" ? undefined : token.start}
      >
        {#each token.items as item, index (index)}<li>{@render renderAll(item.tokens)}</li>{/each}
      </svelte:element>
    {:else if token.type === "checkbox"}
      {const Box = $derived(token.checked ? SquareCheck : Square)}
      <span role="img" aria-label={token.checked ? t("markdown-checked") : t("markdown-unchecked")}>
        <Box />
      </span>
    {:else if token.type === "link" || token.type === "image"}
      {#if WEB_ADDRESS.test(token.href)}
        <a
          href={token.href}
          title={token.href}
          draggable="false"
          onclick={follow}
          onauxclick={(event) => event.preventDefault()}
        >
          {@render linkText(token)}
        </a>
      {:else}
        {#snippet localLink()}
          <PathLink text={token.href} find={links.findAddress}>
            <span title={token.href}>{@render linkText(token)}</span>
          </PathLink>
        {/snippet}
        {#await token.type === "image" && links.image?.(token.href) then source}
          {#if source && token.type === "image"}
            <img src={source} alt={token.text} width={token.width} height={token.height} />
          {:else}
            {@render localLink()}
          {/if}
        {/await}
      {/if}
    {:else if token.type === "table"}
      <div class="table">
        <table>
          <thead>{@render cells(token.header)}</thead>
          <tbody>
            {#each token.rows as row, index (index)}{@render cells(row)}{/each}
          </tbody>
        </table>
      </div>
    {:else if token.type === "hr"}
      <hr />
    {:else if token.type === "br"}
      <br />
    {:else if token.type === "html" && token.block}
      <p class={["verbatim", { long: token.text.length > 5000 }]}>{token.text.trimEnd()}</p>
    {:else if token.type === "html" || token.type === "escape"}
      {token.text}
    {/if}
  {/each}
{/snippet}

{@render renderAll(tokens)}
