// The dialog that stands before the room: for a name, for an invite, or to say why it has ended.

import { byId } from "./dom.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} words
 * @property {{placeholder: string, value?: string, isOptional?: boolean}} [field]
 * @property {[label: string, action: (answer: string) => void]} go
 * @property {[label: string, action: () => void]} [other]
 */

const dialog = byId("gate", HTMLDialogElement);

export function closeGate() {
  dialog.onclose = null;
  dialog.close();
}

/** It stays until closeGate(), or the next question. @param {Question} question */
export function ask({ title, words, field, go, other }) {
  const answer = byId("gate-answer", HTMLInputElement);
  byId("gate-title").textContent = title;
  byId("gate-words").textContent = words;
  Object.assign(answer, {
    hidden: !field,
    required: Boolean(field && !field.isOptional),
    placeholder: field?.placeholder ?? "",
    value: field?.value ?? "",
  });
  byId("gate-go").textContent = go[0];
  byId("gate-form").onsubmit = (event) => {
    event.preventDefault();
    go[1](answer.value.trim().toWellFormed());
  };
  Object.assign(byId("gate-other"), {
    hidden: !other,
    textContent: other?.[0],
    onclick: other?.[1],
  });
  // Esc would leave nothing to do.
  dialog.onclose = () => dialog.open || dialog.showModal();
  if (!dialog.open) dialog.showModal();
  // No button has the focus, or somebody who was typing would press it with the next space.
  (field && !field.isOptional ? answer : dialog).focus();
}
