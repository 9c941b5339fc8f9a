// Runs inside the layout panel.
import type { FromPage, ToPage } from "./layout-messages.js";
import type { Layout } from "./protocol.js";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const page = document.documentElement;

function showNotice(text: string): void {
  const paragraph = document.createElement("p");
  paragraph.textContent = text;
  page.style.background = "";
  document.body.replaceChildren(paragraph);
}

function showLayout({ svg, selection }: Layout): void {
  // Inline, since an image would show no tooltips.
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  page.style.background = picture.querySelector("rect")?.getAttribute("fill") ?? "";
  document.body.replaceChildren(picture);
  if (!selection) return;
  const scale = picture.getBoundingClientRect().height / Number(picture.getAttribute("height"));
  const top = selection.y * scale;
  if (top < scrollY || top + selection.height * scale > scrollY + innerHeight) scrollTo({ top: top - innerHeight / 4 });
}

let shown = "";
addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  // The same picture again must not undo the user's scrolling.
  const content = JSON.stringify(data);
  if (content === shown) return;
  shown = content;
  if ("layout" in data) showLayout(data.layout);
  else showNotice(data.notice);
});

const host = acquireVsCodeApi();
const reportWidth = (): void => host.postMessage({ width: page.clientWidth });
addEventListener("resize", reportWidth);
reportWidth();
