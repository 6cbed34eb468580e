<!--
  A sign of work in progress. It blinks and doesn't spin, because without a GPU a smooth animation
  costs a whole core.
-->
<script lang="ts"></script>

<span aria-hidden="true"></span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--icon);
    height: var(--icon);
  }
  span::before {
    content: "";
    width: 9px;
    height: 9px;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--accent);
  }
  @media (prefers-reduced-motion: no-preference) {
    span::before {
      animation: beat 1.2s step-end infinite;
    }
  }
  @keyframes beat {
    50% {
      background: transparent;
    }
  }
</style>
