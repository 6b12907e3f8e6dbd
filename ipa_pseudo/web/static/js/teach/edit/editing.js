// A form as its sections change it.

import { codeBox } from "../../keys.js";
import { lineBox } from "../pieces.js";

/** @import { Form } from "../types.js" */
/** @typedef {{ [Name in keyof Form]: Form[Name] extends string ? Name : never }[keyof Form]} TextField */

export class Editing {
  /**
   * @param {Form} form Changed in place.
   * @param {(names: string[]) => void} onChange
   * @param {() => void} draw
   */
  constructor(form, onChange, draw) {
    this.form = form;
    this.onChange = onChange;
    this.draw = draw;
  }

  /** For what the boxes show already, so that the caret stays in its box. @param {Partial<Form>} changes */
  type(changes) {
    Object.assign(this.form, changes);
    this.onChange(Object.keys(changes));
  }

  /** @param {Partial<Form>} changes */
  change(changes) {
    this.type(changes);
    this.draw();
  }

  /**
   * @param {TextField} name
   * @param {string} [placeholder]
   */
  line(name, placeholder) {
    return lineBox(this.form[name], (text) => this.type({ [name]: text }), { placeholder });
  }

  /**
   * @param {TextField} name
   * @param {number} rows
   * @param {string} [placeholder]
   * @returns {HTMLTextAreaElement}
   */
  lines(name, rows, placeholder) {
    const box = codeBox({ rows, placeholder, oninput: () => this.type({ [name]: box.value }) });
    box.value = this.form[name];
    return box;
  }
}
