// A tab of Firefox or WebKit, driven by WebDriver, since Playwright drives only its own builds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Builder, By, error } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const TIMEOUT_MS = 60_000;

/** Each engine's driver, and what a session asks it for. */
const ENGINES = {
  firefox: {
    driver: "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: process.env.FIREFOX, args: ["-headless"] },
    },
  },
  webkit: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

export const ENGINE_NAMES = process.env.ENGINES?.split(",") ?? Object.keys(ENGINES);

/** Runs in the page. The first element that has this text, is shown and is enabled. */
function findInPage(selector, text) {
  const says = (node) => node.textContent.includes(text);
  const isReady = (node) => node.offsetHeight > 0 && node.getAttribute("aria-disabled") !== "true";
  return [...document.querySelectorAll(selector)].filter(says).filter(isReady)[0];
}

/** The page may redraw an element just as it is found. It is then looked for again. */
function unlessStale(thrown) {
  if (!(thrown instanceof error.StaleElementReferenceError)) throw thrown;
}

/** A browser of its own, with one tab. */
export class Tab {
  static async open(engine, url) {
    const { driver, capabilities } = ENGINES[engine];
    const port = await findFreePort("127.0.0.1");
    const server = `http://127.0.0.1:${port}`;

    const tab = new Tab();
    tab.driver = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    await once(tab.driver, "spawn");
    await waitForServer(server, TIMEOUT_MS);
    tab.browser = await new Builder().usingServer(server).withCapabilities(capabilities).build();
    await tab.browser.get(url);
    return tab;
  }

  async close() {
    await this.browser.quit().finally(() => this.driver.kill());
  }

  /** Waits for an element that a selector matches and that says this. */
  async find(selector, text = "") {
    const look = () => this.browser.executeScript(findInPage, selector, text).catch(unlessStale);
    const describePage = async (cause) => {
      const shown = await this.browser.findElement(By.css("body")).getText();
      throw new Error(`No ${selector} says "${text}" in:\n${shown}`, { cause });
    };
    return this.browser.wait(look, TIMEOUT_MS, "", 20).catch(describePage);
  }

  sees(text) {
    return this.find("main", text);
  }

  /** Waits for a board that is described so, as in `Rows: 3, 5, 7.` */
  shows(board) {
    return this.find(`.board[aria-label="${board}"]`);
  }

  /** The mouse comes from afar, so that the page takes no two clicks for a double tap. */
  async click(selector, text) {
    const element = await this.find(selector, text);
    await this.browser.executeScript((node) => node.scrollIntoView({ block: "center" }), element);
    const corner = { x: 0, y: 0, duration: 0 };
    const target = { origin: element, duration: 0 };
    await this.browser.actions().move(corner).move(target).click().perform();
  }

  press(label) {
    return this.click(".button", label);
  }

  async type(selector, text) {
    await (await this.find(selector)).sendKeys(text);
  }

  async play(move) {
    await this.click(`.stone[aria-label="${move}"]`);
    await this.click(".picker .button", move);
  }

  /** What follows the `#` in the address, once that matches. */
  async hash(pattern) {
    const read = async () => new URL(await this.browser.getCurrentUrl()).hash.slice(1);
    await this.browser.wait(async () => pattern.test(await read()), TIMEOUT_MS, "", 20);
    return read();
  }

  /** Saves a screenshot, if the variable SCREENSHOTS names a folder. */
  async photograph(name) {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    writeFileSync(`${folder}/${name}.png`, await this.browser.takeScreenshot(), "base64");
  }
}
