// A strict stand-in for Apps Script: runs the script that is named, and prints the form that it built as JSON.
// A call that is not listed here, or an argument of another type, is an error.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

const SUBMIT = "SUBMIT";
const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const form = { items: [], log: [] };
const pages = new Map();
const blobs = new Set();

/** A function that takes exactly one argument for each check. */
function checked(checks, body) {
  return (...values) => {
    assert(values.length === checks.length && checks.every((check, at) => check(values[at])), `bad call: ${values}`);
    return body(...values);
  };
}

function addItem(type, setters) {
  const item = { type };
  const own = new Set();
  const accepts = {
    Title: isText,
    HelpText: isText,
    Required: isFlag,
    Points: (points) => form.isQuiz && Number.isInteger(points) && points >= 0,
    GoToPage: (target) => target === SUBMIT,
    Image: (blob) => blobs.has(blob),
    Choices: (choices) =>
      choices.length > 0 &&
      choices.every((choice) => own.has(choice)) &&
      new Set(choices.map((choice) => choice.text)).size === choices.length &&
      new Set(choices.map((choice) => "page" in choice)).size === 1,
  };
  const handle = {};
  for (const name of ["Title", "HelpText", ...setters]) {
    handle[`set${name}`] = checked([accepts[name]], (value) => {
      item[name] = value;
      return handle;
    });
  }
  if (type === "choice") {
    const isLine = (text) => isText(text) && /^.+$/.test(text);
    handle.createChoice = checked([isLine, (next) => isFlag(next) || pages.has(next)], (text, next) => {
      const choice = isFlag(next) ? { text, isRight: next } : { text, page: pages.get(next) };
      own.add(choice);
      return choice;
    });
  }
  if (type === "page") pages.set(handle, form.items.length);
  form.items.push(item);
  return handle;
}

const adder = (type, ...setters) => checked([], () => addItem(type, setters));
const formHandle = {
  setIsQuiz: checked([isFlag], (isQuiz) => Object.assign(form, { isQuiz }) && formHandle),
  addTextItem: adder("line", "Required", "Points"),
  addParagraphTextItem: adder("paragraph", "Required", "Points"),
  addMultipleChoiceItem: adder("choice", "Required", "Points", "Choices"),
  addSectionHeaderItem: adder("text"),
  addImageItem: adder("image", "Image"),
  addPageBreakItem: adder("page", "GoToPage"),
  getEditUrl: checked([], () => "edit"),
  getPublishedUrl: checked([], () => "view"),
};

runInNewContext(`${readFileSync(process.argv[2], "utf8")}\ncreateQuiz();`, {
  FormApp: {
    create: checked([isText], (title) => Object.assign(form, { title }) && formHandle),
    PageNavigationType: { SUBMIT },
  },
  Logger: { log: checked([isText], (line) => form.log.push(line)) },
  Utilities: {
    base64Decode: checked([isText], (text) => Buffer.from(text, "base64")),
    newBlob: checked([Buffer.isBuffer, isText, isText], (bytes, type) => {
      const blob = { hex: bytes.toString("hex"), type };
      blobs.add(blob);
      return blob;
    }),
  },
});
console.log(JSON.stringify(form));
