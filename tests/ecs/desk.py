"""The inspector and the console over an app, driven by SDL events and read by their text."""

import pygame

from ecs.devtools.overlay import Overlay
from ecs.draw.items import Text
from ecs.draw.letterbox import Letterbox
from ecs.window.overlay_events import OverlayEvents
from ecs.window.sdl_controls import KEYS

SCANCODES = {name.removeprefix("key:"): code for code, name in KEYS.items()}


class Desk:
    """`passed` are the events that would have reached the game."""

    def __init__(self, app, window=(1280, 720)):
        self.app, self.overlay, self.passed = app, Overlay(app), []
        self.events = OverlayEvents(self.overlay)
        self.letterbox = Letterbox.fit(app.canvas.size, window)
        self.frames()

    def _keep(self, canvas, letterbox):
        self.canvas = canvas

    def frames(self, count=1):
        for _ in range(count):
            self.events.frame(1 / 60)
            self.overlay.draw(self._keep, self.letterbox)

    def post(self, kind, **attributes):
        event = pygame.Event(kind, attributes)
        if not self.events.consumes(event, self.letterbox):
            self.passed.append(event)

    def reached_game(self, *kinds):
        return [event for event in self.passed if event.type in kinds]

    def press(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, scancode=SCANCODES[key])
            if key == "grave":
                self.post(pygame.TEXTINPUT, text="`")
            self.post(pygame.KEYUP, scancode=SCANCODES[key])
            self.frames()

    def type(self, text):
        for letter in text:
            self.post(pygame.KEYDOWN, scancode=SCANCODES.get(letter, 0))
            self.post(pygame.TEXTINPUT, text=letter)

    def enter(self, text):
        self.type(text)
        self.press("enter")

    def click_at(self, x, y, button=pygame.BUTTON_LEFT):
        """At a point of the canvas."""
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            self.post(kind, pos=self.letterbox.to_window(x, y), button=button)
        self.frames()

    def click(self, text):
        self.click_at(*self.place_of(text))

    def scroll(self, text, notches):
        self.post(pygame.MOUSEMOTION, pos=self.letterbox.to_window(*self.place_of(text)))
        self.post(pygame.MOUSEWHEEL, y=notches)
        self.frames()

    def edit(self, field, text):
        self.click(field)
        self.enter(text)

    def place_of(self, text):
        """Of the last one drawn."""
        item = [item for item in self.items if item.text == text][-1]
        return item.x + 2, item.y

    @property
    def items(self):
        return [item for item in self.canvas.items() if isinstance(item, Text)]

    @property
    def texts(self):
        return [item.text for item in self.items]

    @property
    def page(self):
        return " ".join(self.texts)

    def row(self, text):
        """What is written on the same line and in the same half of the screen, from the left."""
        x, y = self.place_of(text)
        middle = self.canvas.size[0] / 2
        beside = [i for i in self.items if i.y == y and (i.x < middle) == (x < middle)]
        return [item.text for item in sorted(beside, key=lambda item: item.x)]
