// Problems that come as files.

import { base64Of } from "./files.js";
import { filesButton } from "./pieces.js";

/** @import { Panel } from "../panel.js" */
/** @import { Quiz } from "./types.js" */

/**
 * @param {Panel} panel
 * @param {(contents: Pick<Quiz, "title" | "problems" | "handouts">) => void} onOpen
 */
export function openButton(panel, onOpen) {
  return filesButton("ファイルを開く", ".zip,.pseudo,.toml,image/*", async (chosen) => {
    const files = Object.fromEntries(await Promise.all(chosen.map(async (file) => [file.name, await base64Of(file)])));
    const reply = await panel.ask({ op: "teach-open", files }, "ファイルを読んでいます…", () => []);
    if (reply?.quiz) onOpen(reply.quiz);
  });
}
