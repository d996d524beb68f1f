// bundle.js parses a page of the manual, and puts its figures inside it.
declare module "*.md" {
  const tokens: import("marked").Token[];
  export default tokens;
}
