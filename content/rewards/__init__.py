"""Rewards and their cards."""

from components.cards import CardMenu, Reading
from components.rewards import (
    CategoryDef,
    Dealing,
    GainRerolls,
    PickCard,
    QueueReward,
    Rewards,
    UpgradeDef,
)
from ecs import Scene
from ecs.mods import Mod
from systems.cards.choosing import choose_card
from systems.cards.faces import draw_cards
from systems.rewards.auto_pick import auto_pick
from systems.rewards.cards import open_reward, pick_card

SYSTEMS = {
    "rewards": (open_reward,),
    "menus": (choose_card,),
    "waiting": (auto_pick,),
    "draw": (draw_cards,),
}


def setup(mod: Mod) -> None:
    mod.action(QueueReward, GainRerolls)
    mod.definitions("category", CategoryDef)
    mod.definitions("upgrade", UpgradeDef)
    mod.settings("dealing", Dealing)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Rewards())
    scene.world.add_resource(Reading())
    scene.world.add_resource(CardMenu())
    scene.on_command(PickCard, pick_card)
