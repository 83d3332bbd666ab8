from ecs import App, Clock, Phase, Scene, system
from ecs.testing import Harness
from ecs.ui import UI, Button, Choice, Row, TextField


def test_without_the_standard_controls_only_its_actions_work_it_and_the_game_keeps_its_keys():
    app, scene, seen = App(), Scene(), []
    app.input.bind("pause", "key:escape")
    app.input.bind("next", "key:n")
    ui = UI(actions={"next": "right"}, standard_controls=False, on_back=app.quit)
    row = Row([Button("a"), Button("b")])

    @system(clock=Clock.RAW, phase=Phase.INPUT)
    def update(tick):
        ui.update(tick, row)
        seen.extend(each for each in ("pause", "next") if tick.input.consume(each))

    @system(clock=Clock.RAW, phase=Phase.RENDER)
    def draw(tick):
        ui.draw(tick, row)

    scene.add_systems(update, draw)
    app.push(scene)
    game = Harness(app)
    for control in "key:right", "key:escape", "key:n":
        game.tap(control)
    assert (game.focus, seen) == ("b", ["pause"])


def test_backspace_goes_back_once_and_never_out_of_a_text_field(show):
    backs = []
    game = show([TextField("Name"), Button("OK")], on_back=lambda: backs.append("back"))
    game.tap("key:backspace")
    assert backs == []
    game.tap("key:down")
    with game.holding("key:backspace"):
        game.seconds(1)
    assert backs == ["back"]


def test_a_choice_with_an_action_is_turned_by_its_arrows_and_chosen_by_the_rest(show):
    chosen = []
    saves = Choice("Continue", 1, options=[1, 2], on_choose=lambda: chosen.append(saves.value))
    game = show([saves])
    game.choose("Continue")
    game.tap("key:right")
    game.tap("key:enter")
    assert chosen == [1, 2]
