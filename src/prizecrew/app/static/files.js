// Handing a file to the browser to save.

export function saveBlob(blob, download) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download }).click();
}

/** Under the name that the app gave it. */
export async function saveAs(response) {
  saveBlob(await response.blob(), decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]));
}
