"""A single page, as the browser prints it."""

from playwright.sync_api import expect


def test_paper_has_stills_and_open_folds_but_no_controls(visit):
    page = visit("02-perceptron", color_scheme="dark")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.wait_for_function(
        "[...document.querySelectorAll('.book-still')].every((still) => still.naturalWidth)"
    )

    page.emulate_media(media="print")
    expect(page.locator(".book-still").first).to_be_visible()
    expect(page.locator("h1:visible")).to_have_count(1)
    assert page.locator("button:visible, select:visible, nav:visible").count() == 0
    expect(page.get_by_text("returns nothing yet").first).to_be_attached()
    expect(page.get_by_text("returns nothing yet").first).to_be_hidden()
    assert page.evaluate(
        "[...document.querySelectorAll('section > details > p')].every((p) => p.checkVisibility())"
    )
