export const PAGE_ROWS = {};
