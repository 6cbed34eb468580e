// Tests that only the newest request's outcome gets through.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LatestRequest } from "./latest-request";

test("in whatever order replies and errors come, only the newest request's is seen", async () => {
  const requests = fc.array(fc.record({ fails: fc.boolean(), rank: fc.nat(9) }), { minLength: 1 });
  const property = fc.asyncProperty(requests, async (script) => {
    const latest = new LatestRequest();
    const seen: string[] = [];
    const pending = script.map((request, id) => {
      const reply = Promise.withResolvers<number>();
      const tracked = latest
        .track(reply.promise, (value) => seen.push(`reply ${value}`))
        .catch((error) => seen.push(`error ${error}`));
      return { ...request, id, reply, tracked };
    });

    for (const { id, fails, reply, tracked } of pending.toSorted((a, b) => a.rank - b.rank)) {
      if (fails) reply.reject(id);
      else reply.resolve(id);
      await tracked;
    }

    const newest = pending.at(-1);
    expect(seen).toEqual([`${newest.fails ? "error" : "reply"} ${newest.id}`]);
  });
  await fc.assert(property, { seed: 7 });
});
