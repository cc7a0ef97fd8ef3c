"""Use a release's app, and save what it stores in the browser. See README.md."""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.server import Server, launch_chromium, new_profile
from tests.browser.visitor import Visitor

DUMP = """async () => {
    const done = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
        const [database, stores] = [await done(indexedDB.open(name)), []];
        for (const name of database.objectStoreNames) {
            const store = database.transaction(name).objectStore(name);
            const requests = [store.getAllKeys(), store.getAll()];
            const [keys, values] = await Promise.all(requests.map(done));
            stores.push({ name, keyPath: store.keyPath, keys, values });
        }
        databases.push({ name, version, stores });
    }
    return { databases, local: { ...localStorage }, session: { ...sessionStorage } };
}"""


def main(folder):
    with sync_playwright() as playwright, Server() as server, tempfile.TemporaryDirectory() as temp:
        profile = new_profile(
            launch_chromium(playwright), permissions=["clipboard-read", "clipboard-write"]
        )
        visitor = Visitor(profile.new_page()).go(server.url)
        visitor.open_example("sprinkler")
        visitor.observe("Rain", "yes")
        visitor.turn_to("Step through")
        link = visitor.copy_link().removeprefix(server.url)
        visitor.turn_to("Editor")
        visitor.open_file(folder / "everything.bnviz.json")
        visitor.observe("Alarm", "yes")
        visitor.turn_to("Learn")
        (data := Path(temp, "visits.csv")).write_text("Age,Ill\n" + "30,no\n70,yes\n" * 20)
        visitor.upload(data)
        visitor.press("Learn")
        stored = visitor.page.evaluate(DUMP) | {"link": link}
    (folder / "browser.json").write_text(json.dumps(stored, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
