"""Rewards and their cards."""

from components.cards import CardMenu, RevealLook, ShowLook
from components.rewards import (
    Banish,
    CardRarityDef,
    CardSense,
    CategoryDef,
    Dealing,
    GainRerolls,
    PickCard,
    QueueReward,
    Reroll,
    RewardDef,
    UpgradeDef,
)
from ecs import Scene
from ecs.mods import Mod
from systems.cards.input import choose_card, skip_show
from systems.cards.reveal import advance_reveal, clear_shows
from systems.cards.screen import draw_cards
from systems.cards.shows import draw_show
from systems.rewards.auto_pick import auto_pick
from systems.rewards.commands import banish, pick_card, reroll
from systems.rewards.queue import open_reward, queue_rewards, start_rewards

from . import art

SYSTEMS = {
    "rewards": (queue_rewards, open_reward),
    "menus": (skip_show, choose_card),
    "waiting": (advance_reveal, clear_shows, auto_pick),
    "draw": (draw_cards, draw_show),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.action(QueueReward, GainRerolls)
    mod.definitions("category", CategoryDef)
    mod.definitions("upgrade", UpgradeDef)
    mod.definitions("card_rarity", CardRarityDef)
    mod.definitions("reward", RewardDef)
    mod.settings("dealing", Dealing)
    mod.settings("card_sense", CardSense)
    mod.settings("reveal", RevealLook)
    mod.settings("card_shows", ShowLook)
    mod.on_scene(start_rewards)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(CardMenu())
    scene.on_command(PickCard, pick_card)
    scene.on_command(Reroll, reroll)
    scene.on_command(Banish, banish)
