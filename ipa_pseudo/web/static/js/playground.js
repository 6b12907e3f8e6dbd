// Any listing: paste it, fill its blanks, call a function, and share it.

import { Blanks } from "./blanks.js";
import { diagnosticView } from "./diagnostic.js";
import { h, show } from "./dom.js";
import { fillsFor, programDraft, typedInput } from "./draft.js";
import { listingEditor } from "./editor.js";
import { codeBox, insert, onSubmitKey, setText, signKeys } from "./keys.js";
import { Panel } from "./panel.js";
import { proofreader } from "./proofreader.js";
import { isReplacement } from "./replacement.js";
import { run, stepperSection } from "./running.js";
import { pack, unpack } from "./share.js";
import { listingTabs } from "./tabs.js";
import { verdictView } from "./verdict.js";

const LINK_CONTENTS = "プログラムのほか、空欄の解答、呼出し、標準入力、問題ファイルもリンクに入ります。";
const EXAMPLE = {
  listing: `○整数型: total(整数型の配列: data)
  整数型: i, sum ← 0
  for (i を 1 から dataの要素数 まで 1 ずつ増やす)
    sum ← sum ＋ data[i]
  endfor
  return sum
`,
  code: "total({3, 1, 4, 1, 5})",
};

export function playgroundView(app) {
  return workbench(app, { title: "自由に書く", record: "playground", original: EXAMPLE });
}

/** Edits to a shared program are kept apart from the visitor's own draft. Rejects with a message for the reader. */
export async function sharedView(app, link) {
  const record = `shared/${link.length}-${link.slice(-16)}`; // the link ends in its checksum
  return workbench(app, { title: "共有されたプログラム", record, original: await unpack(link), isShared: true });
}

function workbench({ engine, store }, { title, record, original, isShared }) {
  let draft = programDraft(store.get(record) ?? original);
  let labels = [];
  const blanks = new Blanks((label, text) => edit({ fills: { ...draft.fills, [label]: text } }));
  const blankBoxes = new Map();
  let hasBeenRead = false;
  let replaced;

  const reader = proofreader(read);
  const editor = listingEditor((listing, isConverting) => {
    // An undo brings back what went with the listing.
    if (listing === replaced?.listing && !draft.code && !draft.stdin && !Object.keys(draft.fills).length)
      return edit({ ...replaced, problem_file: draft.problem_file });
    if (!isConverting && isReplacement(draft.listing, listing)) {
      replaced = draft;
      return edit({ listing, code: "", stdin: "", fills: {} });
    }
    // The example's call would only be a mistake in the program that is pasted over it.
    const isLeftOver = draft.code === EXAMPLE.code && !listing.includes("total");
    edit({ listing, code: isLeftOver ? "" : draft.code });
  });
  const tabs = listingTabs(editor.element, { engine, request });
  const box = (field, attributes) =>
    codeBox({ ...attributes, oninput: ({ target }) => edit({ [field]: target.value }) });
  const boxes = {
    code: box("code", { rows: 2, enterkeyhint: "go", placeholder: "関数名(引数, …) や N=5" }),
    stdin: box("stdin", { rows: 3, "aria-label": "標準入力" }),
    problem_file: box("problem_file", { rows: 8, "aria-label": "問題ファイル" }),
  };
  const gaps = h("div", { class: "gaps" });
  const blanksHeading = h("h2", {}, "空欄");
  const functions = h("p", { class: "muted actions" });
  const mistakes = h("div", { class: "stack" });
  const callMistakes = h("div", { class: "stack" });
  const result = new Panel(engine);
  const sharing = new Panel(engine);
  const stepper = stepperSection(engine);
  const checker = h("button", { onclick: check }, "採点する");
  const restorer = h("button", { onclick: restore }, "リンクの内容に戻す");

  function edit(changes) {
    load({ ...draft, ...changes });
    store.set(record, draft);
  }

  function load(changed) {
    draft = changed;
    editor.fill(draft.listing);
    // Until the engine has found the blanks, the answers tell which there are.
    if (!hasBeenRead) showBlanks(Object.keys(draft.fills));
    blanks.fill(draft.fills);
    blanks.mark(null);
    blanks.underline([]);
    for (const [field, each] of Object.entries(boxes)) setText(each, draft[field]);
    checker.hidden = !draft.problem_file.trim();
    restorer.hidden = JSON.stringify(draft) === JSON.stringify(programDraft(original));
    for (const part of [result, sharing, stepper]) part.outdate();
    reader.soon();
    tabs.update();
  }

  function restore() {
    if (confirm("ここで加えた変更を捨てて、リンクの内容に戻しますか？")) edit(programDraft(original));
  }

  /** Without the answers to blanks that are gone, which the author cannot see and would not mean to share. */
  function visibleDraft() {
    return hasBeenRead ? { ...draft, fills: fillsFor(draft, labels) } : draft;
  }

  function request() {
    const { listing, problem_file, code, stdin } = draft;
    return { listing, problem_file, fills: fillsFor(draft, labels), input: typedInput(code, stdin) };
  }

  /** Finds the blanks, functions and mistakes. Gives nothing if the text changed meanwhile. */
  async function read() {
    const asked = draft;
    const reply = await engine.ask({ op: "read", ...request() });
    if (asked !== draft) return;
    hasBeenRead ||= Boolean(reply.blanks);
    if (reply.blanks && reply.blanks.join() !== labels.join()) {
      showBlanks(reply.blanks);
      tabs.update();
      return read();
    }
    // An empty box speaks for itself until the program is run.
    const errors = reply.errors.filter(({ kind, blank }) => kind !== "blank" || !blank || draft.fills[blank]?.trim());
    show(functions, reply.functions?.length > 0 && ["呼び出せる関数:", reply.functions.map(callButton)]);
    showMistakes(draft.listing.trim() ? errors : []);
    editor.mark(errors, reply.colours ?? []);
    blanks.underline(errors);
    return reply;
  }

  /** Each below its own box, so that nothing moves the one being typed in. */
  function showMistakes(errors) {
    show(mistakes, errors.filter(({ file }) => file !== "呼出し").map(mistakeView));
    show(callMistakes, errors.filter(({ file }) => file === "呼出し").map(diagnosticView));
  }

  function mistakeView(mistake) {
    const view = diagnosticView(mistake);
    if (mistake.row !== null && !mistake.blank)
      view.append(h("button", { onclick: () => (tabs.showListing(), editor.goTo(mistake)) }, "この行へ"));
    return view;
  }

  /** Writes the call, with its parameters selected so that typing replaces them. */
  function callButton({ name, parameters }) {
    const call = `${name}(${parameters.join(", ")})`;
    function onclick() {
      boxes.code.select();
      insert(boxes.code, call);
      boxes.code.setSelectionRange(name.length + 1, call.length - 1);
    }
    return h("button", { onclick }, h("code", {}, call));
  }

  /** A box is made once, and stays put if it can, since somebody may be typing in it. */
  function showBlanks(found) {
    if (found.join() === labels.join()) return;
    labels = found;
    for (const label of labels) if (!blankBoxes.has(label)) blankBoxes.set(label, blanks.box(label));
    const wanted = labels.length ? [blanksHeading, ...labels.map((label) => blankBoxes.get(label))] : [];
    for (const child of [...gaps.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach((child, at) => gaps.children[at] === child || gaps.insertBefore(child, gaps.children[at] ?? null));
    blanks.fill(draft.fills);
  }

  /** Reads first, since the pause may not have passed and the request must name the right blanks. */
  async function whenReady(action) {
    if (!draft.listing.trim()) return result.say("プログラムを入力してください。");
    reader.cancel();
    const reply = await result.wait("プログラムを読んでいます…", read);
    if (!reply) return;
    // A run would stop at the empty blanks, and say nothing of the other mistakes.
    if (reply.errors.some(({ kind }) => kind === "blank") && !draft.problem_file.trim()) {
      showMistakes([]);
      return result.show(reply.errors.map(mistakeView));
    }
    if (reply.has_entry === false && !reply.errors.length && !draft.code.trim() && !draft.problem_file.trim()) {
      boxes.code.focus();
      return result.say("どの関数から始めるかを、「呼出し」に書いてください。");
    }
    action(request());
  }

  function start() {
    whenReady((asked) =>
      run(result, asked, ({ errors, error }) => {
        showMistakes([]);
        editor.mark(error ? [error] : errors);
      }),
    );
  }

  function check() {
    whenReady(async (asked) => {
      const onStep = (input, divergence) => stepper.open({ ...asked, input }, divergence);
      const reply = await result.ask({ op: "check", ...asked }, "採点しています…", (it) => verdictView(it, { onStep }));
      if (reply?.verdict) blanks.mark(reply);
    });
  }

  const more = (field, name, help) =>
    h(
      "details",
      { open: Boolean(draft[field]) },
      h("summary", {}, name),
      h("p", { class: "muted" }, help),
      boxes[field],
    );
  const element = h("div", { class: "playground", onkeydown: onSubmitKey(start) });
  show(
    element,
    h(
      "header",
      { class: "heading" },
      h("h1", {}, title),
      isShared
        ? h(
            "p",
            { class: "tags" },
            "ここで編集しても、自分の下書きは変わりません。",
            h("a", { href: "#/play" }, "自分の下書きを開く"),
            restorer,
          )
        : h(
            "p",
            { class: "muted" },
            "過去問や参考書のプログラムを、そのまま貼り付けて動かせます。［ a ］のような空欄も使えます。",
          ),
    ),
    h(
      "section",
      { class: "card paper" },
      h(
        "div",
        { class: "stack" },
        h("header", {}, h("h2", {}, "〔プログラム〕"), h("button", { onclick: () => (tabs.showListing(), editor.clear()) }, "全て消す")),
        tabs.element,
        mistakes,
        gaps,
      ),
      h(
        "div",
        { class: "bar floating" },
        editor.note,
        editor.keys,
        signKeys(element),
        h("span", { class: "muted shortcut" }, "Ctrl+Enter で実行"),
      ),
    ),
    h(
      "div",
      { class: "stack results" },
      h(
        "section",
        { class: "card stack" },
        h("label", { class: "field" }, "呼出し", boxes.code),
        functions,
        h(
          "div",
          { class: "actions" },
          h("button", { class: "primary", onclick: start }, "実行"),
          h("button", { onclick: () => whenReady(stepper.open) }, "ステップ実行"),
          checker,
        ),
        callMistakes,
        result.element,
      ),
      h(
        "section",
        { class: "card stack" },
        more("stdin", "標準入力", "プログラムが読み込む値を、空白か改行で区切って書きます。"),
        more(
          "problem_file",
          "問題ファイル（なくても動きます）",
          "問題文で与えられる宣言や正解を書いた .toml の中身を貼り付けます。",
        ),
        h(
          "div",
          { class: "actions" },
          h("button", { onclick: () => share(sharing, visibleDraft()) }, "共有リンクを作る"),
        ),
        sharing.element,
      ),
    ),
    stepper.element,
  );
  load(draft);
  reader.now();
  const unwatch = store.watch((name) => name === record && load(programDraft(store.get(record))));

  function destroy() {
    unwatch();
    reader.cancel();
    tabs.destroy();
    result.cancel();
    stepper.destroy();
  }

  return { title, element, destroy };
}

export async function share(panel, draft, section = "shared", contents = LINK_CONTENTS) {
  let address;
  try {
    address = new URL(`#/${section}/${await pack(draft)}`, location.href);
  } catch (error) {
    return panel.say(error.message);
  }
  const isCopied = await navigator.clipboard?.writeText(address.href).then(
    () => true,
    () => false,
  );
  const field = h("input", {
    readonly: true,
    value: address.href,
    "aria-label": "共有リンク",
    onfocus: () => field.select(),
  });
  panel.show(
    field,
    h("p", {}, isCopied ? "リンクをコピーしました。" : "このリンクをコピーして送ってください。"),
    h("p", { class: "muted" }, contents),
    ["127.0.0.1", "localhost"].includes(address.hostname) &&
      h(
        "p",
        { class: "muted" },
        "このアドレスは、同じように ipa-run serve を動かしているコンピューターでだけ開けます。",
      ),
  );
}
