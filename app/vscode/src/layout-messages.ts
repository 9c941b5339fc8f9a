// Between the layout panel and its page.
import type { Layout } from "./protocol";

export type ToPage = { layout: Layout } | { notice: string };

/** Sent when the page has loaded, and when its size changes. */
export interface FromPage {
  width: number;
}
