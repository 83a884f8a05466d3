// Where the site is. Its storage is named after its path, since a host may have other sites.

export const SITE = new URL("..", import.meta.url).href;
export const APP = `${SITE}app/`;
export const STORAGE_NAME = `hand-and-foot:${new URL(SITE).pathname}`;
