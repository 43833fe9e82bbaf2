// Types for the Vite plugin's imports. Name "@manimgx/player/scenes" under `types` in tsconfig.json.

declare module "*.py" {
  /** The address of the scene's take. */
  const take: string;
  export default take;
}
