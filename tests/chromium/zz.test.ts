import fs from "node:fs";
import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";
const src = fs.readFileSync("tests/desktop/zz.test.ts", "utf8");
const { CHAT, TERM } = new Function(
  src.slice(src.indexOf("const IN_PAGE"), src.indexOf("test.for")) + ";return {CHAT,TERM}",
)();
test.for(["term", "chat"])("heap %s", async (kind) => {
  const app = await Window.open(
    new Scratch().reply({ say: "A **reply**, with `code`:\n\n- one\n- two\n" }),
  );
  const cdp = await app.page.context().newCDPSession(app.page);
  for (let r = 0; r < 3; r++) {
    for (let i = 0; i < 5; i++)
      await app.page.evaluate(`(()=>{${kind == "term" ? TERM : CHAT}})()`);
    await app.page.waitForTimeout(1000);
    await cdp.send("HeapProfiler.collectGarbage");
    console.log(
      "OUT",
      kind,
      await app.page.evaluate("refs.filter(r=>r.deref()).length"),
      JSON.stringify(await cdp.send("Memory.getDOMCounters")),
      (await cdp.send("Runtime.getHeapUsage")).usedSize,
    );
  }
  let s = "";
  cdp.on("HeapProfiler.addHeapSnapshotChunk", (c) => (s += c.chunk));
  await cdp.send("HeapProfiler.takeHeapSnapshot");
  fs.writeFileSync(`/tmp/win/${kind}.heap`, s);
});
