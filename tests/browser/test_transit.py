import re
from itertools import count

from playwright.sync_api import expect


def test_a_file_that_fails_on_its_way_is_in_the_receipt(app, write):
    sent = count()
    app.open("corpus?sample=smoking")
    app.page.route(
        "**/upload_file/**", lambda route: route.abort() if next(sent) == 1 else route.continue_()
    )
    app.upload(*(write(f"{name}.txt", f"owls hunt {name}") for name in ("voles", "mice", "moles")))
    expect(app.page.get_by_text("2 documents read, 1 set aside.")).to_be_visible()
    app.page.unroute_all()
    told = re.compile(r"Set aside \w+\.txt: It did not reach the server \(Network Error\)")
    expect(app.page.get_by_text(told)).to_be_visible()
