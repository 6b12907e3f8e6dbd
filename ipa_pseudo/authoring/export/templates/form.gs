// ipa-run が書き出した、Google フォームを作るスクリプトです。正解を含むので、学生には渡さないでください。
// 1. Google ドライブで「新規」→「その他」→「Google Apps Script」を開き、このファイルの全体を貼り付けて保存します。
// 2. createQuiz を実行します。実行ログに、できたフォームの URL が出ます。
// 質問の見出しは、採点で解答の列を見分けるのに使います。書き換えないでください。

function createQuiz() {
  const form = FormApp.create(QUIZ.title);
  form.setIsQuiz(true);
  form.addTextItem().setTitle("学籍番号").setRequired(true);
  form.addTextItem().setTitle("氏名").setRequired(true);
  if (QUIZ.versions.length === 1) {
    QUIZ.versions[0].items.forEach((item) => addItem_(form, item));
  } else {
    addVersions_(form);
  }
  Logger.log("編集用: " + form.getEditUrl());
  Logger.log("回答用: " + form.getPublishedUrl());
}

function addVersions_(form) {
  const question = form.addMultipleChoiceItem().setTitle("版").setRequired(true);
  question.setHelpText("先生に指定された版を選んでください。");
  const choices = QUIZ.versions.map((version, at) => {
    const page = form.addPageBreakItem().setTitle(version.label + "版");
    // 改ページの行き先は、その前のページを終えたときに働きます。
    if (at > 0) page.setGoToPage(FormApp.PageNavigationType.SUBMIT);
    version.items.forEach((item) => addItem_(form, item));
    return question.createChoice(version.label, page);
  });
  question.setChoices(choices);
}

function addItem_(form, item) {
  if (item.kind === "text") {
    form.addSectionHeaderItem().setTitle(item.title).setHelpText(item.text);
  } else if (item.kind === "image") {
    const image = Utilities.newBlob(Utilities.base64Decode(item.base64), item.type, "figure");
    form.addImageItem().setTitle(item.title).setImage(image);
  } else if (item.kind === "choice") {
    const question = form.addMultipleChoiceItem().setTitle(item.title).setPoints(item.points);
    question.setChoices(item.choices.map((choice) => question.createChoice(choice.text, choice.isRight)));
  } else {
    form.addParagraphTextItem().setTitle(item.title).setHelpText(item.text).setPoints(item.points);
  }
}
