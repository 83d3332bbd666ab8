"""Menus and widgets, for keyboard, mouse and pad alike."""

from ecs.ui.box import Box
from ecs.ui.button import Button
from ecs.ui.label import Custom, Hint, Label
from ecs.ui.layout import Column, Grid, Panel, Row, Space
from ecs.ui.menu import Action, Dialog, Menu
from ecs.ui.options import Options
from ecs.ui.pen import Pen
from ecs.ui.plugin import UIPlugin
from ecs.ui.rebind import Rebind
from ecs.ui.scroll_list import ScrollList
from ecs.ui.settings import Settings
from ecs.ui.settings_file import SettingsFile
from ecs.ui.text_field import TextField
from ecs.ui.theme import Feedback, Theme
from ecs.ui.ui import UI
from ecs.ui.values import Choice, Slider, Toggle
from ecs.ui.widget import Node, Widget
from ecs.ui.words import Words

__all__ = [
    "UI",
    "Action",
    "Box",
    "Button",
    "Choice",
    "Column",
    "Custom",
    "Dialog",
    "Feedback",
    "Grid",
    "Hint",
    "Label",
    "Menu",
    "Node",
    "Options",
    "Panel",
    "Pen",
    "Rebind",
    "Row",
    "ScrollList",
    "Settings",
    "SettingsFile",
    "Slider",
    "Space",
    "TextField",
    "Theme",
    "Toggle",
    "UIPlugin",
    "Widget",
    "Words",
]
