// The teacher's page. The address says what shows: #/ the library, #/BOOK a book, #/BOOK/SHEET one of its sheets.

import { showBook } from "./book.js";
import { showLibrary } from "./library.js";
import { byId, dismiss, toast } from "./page.js";

let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, book, sheet] = location.hash.match(/^#\/([0-9a-f]+)(?:\/([0-9a-f]+))?$/) ?? [];
  byId("library").hidden = Boolean(book);
  byId("book").hidden = !book;
  dismiss();
  try {
    await (book ? showBook(book, sheet, signal) : showLibrary(signal));
  } catch (error) {
    if (signal.aborted) return;
    if (error.status === 404) {
      history.replaceState(null, "", sheet ? `#/${book}` : "#/");
      await show();
    }
    toast(error.message);
  }
}

addEventListener("hashchange", show);
show();
