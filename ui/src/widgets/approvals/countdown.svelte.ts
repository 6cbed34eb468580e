// The countdown before a dangerous request can be allowed. The host keeps the time. This tells the
// host when the card is on screen, and shows the seconds that are left.

import type { Attachment } from "svelte/attachments";
import { call, COUNTDOWN_SECONDS, type ThreadId } from "../../ipc";

export class Countdown {
  seconds = $state(COUNTDOWN_SECONDS);

  watch(thread: ThreadId, position: number): Attachment {
    return (card) => {
      let inView = false;
      let reported = false;
      let unmounted = false;
      let timer: ReturnType<typeof setTimeout> | undefined;
      const showUntil = (end: number): void => {
        if (unmounted) return;
        const remainingMs = Math.max(0, end - performance.now());
        this.seconds = Math.ceil(remainingMs / 1000);
        if (remainingMs > 0) timer = setTimeout(showUntil, remainingMs % 1000 || 1000, end);
      };
      const reportIfSeen = async (): Promise<void> => {
        if (reported || !inView || document.hidden) return;
        clearTimeout(timer);
        // A card doesn't count as seen while a dialog covers it.
        if (document.querySelector("[role=dialog]")) {
          timer = setTimeout(reportIfSeen, 250);
          return;
        }
        reported = true;
        const remainingMs = await call("card.mark_seen", { thread, position });
        showUntil(performance.now() + remainingMs);
      };
      const observer = new IntersectionObserver((changes) => {
        inView = changes.at(-1)?.isIntersecting ?? false;
        void reportIfSeen();
      });
      observer.observe(card);
      document.addEventListener("visibilitychange", reportIfSeen);
      return () => {
        unmounted = true;
        this.seconds = COUNTDOWN_SECONDS;
        observer.disconnect();
        clearTimeout(timer);
        document.removeEventListener("visibilitychange", reportIfSeen);
      };
    };
  }
}
