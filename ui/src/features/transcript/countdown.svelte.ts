// The wait before a dangerous request can be allowed. The core keeps the time; this tells it when
// the card is on screen, and shows what is left.

import type { Attachment } from "svelte/attachments";
import { call, type ThreadId, COUNTDOWN_SECONDS } from "../../ipc";

export class Countdown {
  seconds = $state(COUNTDOWN_SECONDS);

  watch(thread: ThreadId, position: number): Attachment {
    return (card) => {
      let [inView, asked, gone] = [false, false, false];
      let timer: ReturnType<typeof setTimeout> | undefined;
      const showUntil = (end: number): void => {
        if (gone) return;
        const left = Math.max(0, end - performance.now());
        this.seconds = Math.ceil(left / 1000);
        if (left > 0) timer = setTimeout(showUntil, left % 1000 || 1000, end);
      };
      const look = async (): Promise<void> => {
        if (asked || !inView || document.hidden) return;
        // A dialog covers it.
        clearTimeout(timer);
        if (document.querySelector("[role=dialog]")) return void (timer = setTimeout(look, 250));
        asked = true;
        const left = await call("card.mark_seen", { thread, position });
        showUntil(performance.now() + left);
      };
      const observer = new IntersectionObserver((changes) => {
        inView = changes.at(-1)?.isIntersecting ?? false;
        void look();
      });
      observer.observe(card);
      document.addEventListener("visibilitychange", look);
      return () => {
        [gone, this.seconds] = [true, COUNTDOWN_SECONDS];
        observer.disconnect();
        clearTimeout(timer);
        document.removeEventListener("visibilitychange", look);
      };
    };
  }
}
