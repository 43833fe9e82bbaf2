import { existsSync } from "node:fs";
import { join } from "node:path";
import { output, root } from "../../scripts/lib/shell.mjs";
import { scratch } from "../browser/harness.mjs";

/** The git URL of a repository that holds the working tree, committed or not. */
export function gitUrl() {
  const repository = scratch();
  const listed = output("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  const input = listed.filter((file) => file && existsSync(join(root, file))).join("\0");
  const git = (args, options) => output("git", ["--git-dir", repository, ...args], options);
  git(["init", "--bare"]);
  git(["--work-tree", root, "update-index", "--add", "-z", "--stdin"], { input });
  git(["--work-tree", root, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Test"]);
  return `git+file://${repository}`;
}
