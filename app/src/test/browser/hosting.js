import { execFileSync, spawn } from "node:child_process";
import { delimiter } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const ROOT = new URL("../../../../", import.meta.url);
const CLASS_PATH = ["app/target/evenkeel.jar", "app/target/test-classes"].join(delimiter);

/** Starts the Chromium that is on the PATH. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Runs one of the tests' Java servers until the test ends, and talks to it in lines. */
export function startJava(test, mainClass, ...args) {
  const server = spawn(
    process.env.JAVA_HOME ? `${process.env.JAVA_HOME}/bin/java` : "java",
    ["-cp", CLASS_PATH, `dev.evenkeel.app.browser.${mainClass}`, ...args],
    { cwd: ROOT, stdio: ["pipe", "pipe", "inherit"] },
  );
  const stop = () => server.stdin.end();
  test.after(stop);
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  async function nextLine() {
    const { value, done } = await lines.next();
    if (done) {
      throw new Error("The server ended early. Its standard error says why");
    }
    return value;
  }
  return { nextLine, sendLine: () => server.stdin.write("\n"), stop };
}

/** Serves `scenarios/FILE.yaml` as a room until the test ends. `pause` stops the room and gives its values. */
export async function serve(test, file, room = file) {
  const { nextLine, sendLine, stop } = startJava(test, "PausingServer", room, `scenarios/${file}.yaml`);
  async function pause() {
    sendLine();
    return JSON.parse(await nextLine());
  }
  return { address: await nextLine(), pause, stop };
}

/** Opens a page, with cookies and storage of its own, until the test ends. `errors` collects what goes wrong in it. */
export async function open(t, browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 700 }, ...options });
  t.after(() => page.close());
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(address);
  return { page, errors };
}
