"""Open a report in Chromium, and fail unless its plots draw and it requests nothing."""

import argparse
import base64
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

Message = dict[str, Any]

PATIENCE_SECONDS = 120
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--hide-scrollbars",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]

# Evaluates to a list of faults, once the page has had time to ask for what it wants.
INSPECT = """(async () => {
  document.querySelectorAll("[loading=lazy]").forEach(lazy => lazy.loading = "eager");
  await new Promise(done => setTimeout(done, 250));
  const shows = part => part.checkVisibility({opacityProperty: true, visibilityProperty: true});
  const isMark = shape => {
    const box = shape.getBoundingClientRect(), style = getComputedStyle(shape);
    const sheet = shape.ownerSVGElement.getBoundingClientRect();
    return shows(shape) && box.width + box.height > 0
      && (style.fill != "none" || style.stroke != "none")
      && box.right >= sheet.left && box.left <= sheet.right
      && box.bottom >= sheet.top && box.top <= sheet.bottom;
  };
  const draws = svg => {
    const box = svg.getBoundingClientRect();
    return box.width >= 100 && box.height >= 40
      && [...svg.querySelectorAll(".marks > *")].some(isMark);
  };
  const plots = [...document.querySelectorAll("figure.plot")];
  const faults = plots
    .filter(plot => ![...plot.querySelectorAll("svg")].some(draws))
    .map(plot => `the plot "${plot.querySelector("figcaption")?.textContent}" does not draw`);
  if (!plots.length) faults.push("the page has no plots");
  // These hints open connections that the network log does not show.
  for (const hint of document.querySelectorAll("link[rel*=connect], link[rel*=prefetch]"))
    faults.push(`the page asks to connect to ${hint.href}`);
  const root = document.documentElement;
  if (matchMedia("screen").matches && root.scrollWidth > root.clientWidth)
    faults.push("the page is wider than the screen");
  return faults;
})()"""


class View(NamedTuple):
    name: str
    width: int
    media: str
    scheme: str


VIEWS = [
    View("desktop", 1100, "screen", "light"),
    View("phone", 375, "screen", "light"),
    View("dark", 1100, "screen", "dark"),
    View("print", 680, "print", "light"),
]


class Tab:
    """A tab under the DevTools protocol, which notes and refuses every request but the page's."""

    def __init__(self, commands: int, replies: int, url: str) -> None:
        self.commands, self.replies, self.url = commands, replies, url
        self.unread = b""
        self.last_id = 0
        self.has_loaded = False
        self.requests: set[str] = set()
        self.session: Message = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)

    def load(self) -> None:
        for domain in ("Page", "Network", "Fetch"):
            self.call(f"{domain}.enable")
        # The page's own policy would hide an attempt.
        self.call("Page.setBypassCSP", enabled=True)
        self.has_loaded = False
        self.call("Page.navigate", url=self.url)
        while not self.has_loaded:
            self.receive()

    def inspect(self, view: View) -> list[str]:
        size = {"width": view.width, "height": 800, "deviceScaleFactor": 1}
        self.call("Emulation.setDeviceMetricsOverride", **size, mobile=False)
        scheme = {"name": "prefers-color-scheme", "value": view.scheme}
        self.call("Emulation.setEmulatedMedia", media=view.media, features=[scheme])
        reply = self.call(
            "Runtime.evaluate",
            expression=INSPECT,
            awaitPromise=True,
            returnByValue=True,
        )
        if "exceptionDetails" in reply:
            sys.exit(f"cannot inspect the page: {reply['result']}")
        return [f"{view.name}: {fault}" for fault in reply["result"]["value"]]

    def save_picture(self, view: View, folder: Path) -> None:
        if view.media == "print":
            suffix, reply = "pdf", self.call("Page.printToPDF")
        else:
            reply = self.call("Page.captureScreenshot", captureBeyondViewport=True)
            suffix = "png"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{view.name}.{suffix}").write_bytes(base64.b64decode(reply["data"]))

    def call(self, method: str, **params: object) -> Message:
        sent = self.send(method, **params)
        while (reply := self.receive()).get("id") != sent:
            pass
        if "error" in reply:
            sys.exit(f"Chromium refused {method}: {reply['error']}")
        return dict(reply["result"])

    def send(self, method: str, **params: object) -> int:
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params}
        os.write(self.commands, json.dumps(message | self.session).encode() + b"\0")
        return self.last_id

    def receive(self) -> Message:
        while b"\0" not in self.unread:
            ready, _, _ = select.select([self.replies], [], [], PATIENCE_SECONDS)
            if not ready or not (more := os.read(self.replies, 1 << 20)):
                sys.exit("Chromium stopped answering")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: Message = json.loads(text)
        self.notice(message.get("method"), message.get("params", {}))
        return message

    def notice(self, event: str | None, params: Message) -> None:
        if event == "Page.loadEventFired":
            self.has_loaded = True
        elif event == "Network.webSocketCreated":
            self.requests.add(params["url"])
        elif event in ("Network.requestWillBeSent", "Fetch.requestPaused"):
            url = params["request"]["url"]
            is_own = url == self.url or url.startswith("data:")
            if not is_own:
                self.requests.add(url)
            if event == "Fetch.requestPaused":
                request = params["requestId"]
                if is_own:
                    self.send("Fetch.continueRequest", requestId=request)
                else:
                    self.send(
                        "Fetch.failRequest", requestId=request, errorReason="Aborted"
                    )


@contextmanager
def chromium(url: str) -> Iterator[Tab]:
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if program is None:
        sys.exit("chromium is not on PATH: install it, or name it in CHROMIUM")
    # Chromium will not start as root with its sandbox on.
    flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
    # It takes commands on descriptor 3 and replies on 4.
    shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        subprocess.Popen(
            [*shell, program, *flags, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as browser,
    ):
        assert browser.stdin and browser.stdout
        try:
            yield Tab(browser.stdin.fileno(), browser.stdout.fileno(), url)
        finally:
            browser.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(prog="check-page", description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--pictures", type=Path, help="save each view in this folder")
    args = parser.parse_args()
    if not args.page.is_file():
        parser.error(f"{args.page} is not a file")
    faults = []
    with chromium(args.page.resolve().as_uri()) as tab:
        tab.load()
        for view in VIEWS:
            faults += tab.inspect(view)
            if args.pictures:
                tab.save_picture(view, args.pictures)
        faults += [f"the page requests {url}" for url in sorted(tab.requests)]
    if faults:
        sys.exit("\n".join(f"{args.page}: {fault}" for fault in faults))
    print(f"{args.page}: its plots draw, and it requests nothing")


if __name__ == "__main__":
    main()
