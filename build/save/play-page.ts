import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { PageData, PlayedSheet } from "../../src/play/data.ts";
import { scriptJson } from "../compile/script-json.ts";
import { inPackage } from "../project/package.ts";

const bundled = (name: string): string => readFileSync(inPackage("lib/page", name), "utf8");

/** Only the page's own script runs. A sheet may still show pictures and fonts from the web, as it does in Roll20. */
function securityPolicy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'unsafe-eval'`,
    "worker-src data:",
    "style-src 'unsafe-inline' https://fonts.googleapis.com",
    "img-src https: http: data:",
    "font-src https: data:",
    "connect-src 'self'",
    "form-action 'none'",
  ].join("; ");
}

/** What every sheet's page shares. */
function readShared() {
  const script = bundled("main.js");
  const parts: Record<string, string> = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${securityPolicy(script)}">`,
    styles: `<style media="screen">${bundled("page.css")}</style>`,
    script: `<script>${script}</script>`,
  };
  const tools: PageData["tools"] = { workerSource: bundled("worker.js"), baseCss: bundled("roll20.css") };
  return { shell: bundled("shell.html"), parts, tools: scriptJson(tools) };
}

let shared: ReturnType<typeof readShared> | undefined;

/** The playable page as one file. A `live` page also listens to the server that it came from. */
export function renderPlayPage(
  { name, id, html, css, translation, legacy, manifest, compendium, origins }: PlayedSheet,
  live = false,
): string {
  shared ??= readShared();
  const { shell, parts, tools } = shared;
  const sheet = scriptJson({ name, id, html, css, translation, legacy, manifest, compendium, origins });
  const data = `<script type="application/json" id="data">{"sheet":${sheet},"live":${live},"tools":${tools}}</script>`;
  return shell.replace(/<!-- (\w+) -->/g, (comment, part: string) =>
    part === "data" ? data : (parts[part] ?? comment),
  );
}
