"""Updating and drawing whichever page of a menu is on top."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from components.look import Palette
from components.menus import Menu, MenuAct, MenuLook, Page
from ecs import Tick
from ecs.ui import Pen
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.rebinding import await_control, controls_page, draw_devices
from systems.menus.rows import Listing, draw_listing, lay_out, update_rows
from systems.menus.selection import consume_press
from systems.menus.settings import settings_page


class PageView(NamedTuple):
    """What a page lists, and what it draws besides."""

    listing: Callable[[Tick], Listing]
    decorate: Callable[[Tick, Pen, Listing], None] | None = None


Views: TypeAlias = Mapping[Page, PageView]

SHARED_PAGES: Views = {
    Page.SETTINGS: PageView(settings_page),
    Page.CONTROLS: PageView(controls_page, draw_devices),
}


def update_page(tick: Tick, views: Views) -> None:
    """Going back from the first page leaves `Menu.trail` empty."""
    menu = tick.world.resource(Menu)
    if menu.rebound is not None:
        await_control(tick, menu.rebound)
    elif consume_press(tick, "back") | consume_press(tick, "pause"):
        menu.trail.pop()
        tick.send(MenuAct.BACK)
    else:
        listing = views[menu.top.page].listing(tick)
        update_rows(tick, listing.rows, lay_out(tick, listing)[1])


def draw_page(tick: Tick, views: Views) -> None:
    pen, view = pen_of(tick, layers.MENU), views[tick.world.resource(Menu).top.page]
    pen.shade(tick.world.resource(Palette).space, tick.world.resource(MenuLook).shade)
    listing = view.listing(tick)
    draw_listing(tick, pen, listing)
    if view.decorate:
        view.decorate(tick, pen, listing)
