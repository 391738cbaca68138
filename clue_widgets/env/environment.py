"""The environment: a Game whose seats without a bot are PettingZoo's agents."""

import copy
from collections.abc import Iterable
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv

from ..model import prose
from ..model.errors import ClueError, IllegalMove, SetupError
from ..model.names import listed, quoted
from ..model.numbers import is_whole
from ..model.options import Rules
from ..model.seeds import LARGEST_SEED, checked_seed, fresh_seed
from ..model.view import View
from ..rules.chosen import ChosenDeal
from ..rules.luck import seeded
from ..session.game import Game
from ..session.seating import Bots
from .encoding import Encoding, Observation, encoding_of, legal_action
from .observation import observe

_MOST_DEALS = 200
"""How many games `reset` tries, to find one that lasts until an agent must act."""


class ClueEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """Clue as a PettingZoo AEC environment.

    `players`, `rules`, `bots` and `deal` are as for `Game`. The seats without a bot are the agents,
    named by their place at the table: "player_0". A game is truncated after `turn_cap` turns.
    """

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "name": "clue_v0",
        "render_modes": ["human", "ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int | Iterable[str] = 4,
        *,
        rules: Rules | None = None,
        bots: Bots = None,
        deal: ChosenDeal | None = None,
        turn_cap: int = 300,
        render_mode: str | None = None,
    ) -> None:
        if not (is_whole(turn_cap) and turn_cap >= 1):
            raise SetupError(f"Set turn_cap to a number of turns, not {quoted(turn_cap)}.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SetupError(f'Set render_mode to "human" or "ansi", not {quoted(render_mode)}.')
        sample = Game(players, 0, rules, bots, deal)
        self._players, self._rules, self._bots = sample.players, sample.rules, bots
        self._deal, self._turn_cap, self.render_mode = deal, int(turn_cap), render_mode
        self._player_of = {
            f"player_{seat}": player
            for seat, player in enumerate(sample.players)
            if player not in sample.bots
        }
        if not self._player_of:
            raise SetupError(
                "Every seat has a bot, so there is no agent. Leave a seat free with None, as in "
                'bots=[None, "novice", "novice"].'
            )
        self._agent_of = {player: agent for agent, player in self._player_of.items()}
        self._encoding = encoding_of(sample.view())
        self._next_seed = fresh_seed()
        self._game: Game | None = None
        self._printed = 0
        self.possible_agents = list(self._player_of)
        actions = len(self._encoding.actions)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._player_of}
        self.observation_spaces = {agent: _space(self._encoding) for agent in self._player_of}
        self._seat_agents()

    @property
    def encoding(self) -> Encoding:
        """Turns numbers into actions and back, and cuts an observation into its parts."""
        return self._encoding

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent: an "observation" from 0 to 1, and an "action_mask"."""
        return self.observation_spaces[self._checked(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent: a number for each of `encoding.actions`."""
        return self.action_spaces[self._checked(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal, and let the bots play until an agent must act. A seed also fixes later games."""
        if seed is not None:
            self._next_seed = checked_seed(seed)
        for _ in range(_MOST_DEALS):
            self._game = Game(self._players, self._next_seed, self._rules, self._bots, self._deal)
            self._next_seed = seeded(self._next_seed)("next game", LARGEST_SEED + 1)
            self._printed = 0
            self._seat_agents()
            self._play_bots()
            # PettingZoo allows no game to be over when it begins.
            if not self._has_ended():
                return self._print_news()
        self._game = None
        raise SetupError(
            f"{_MOST_DEALS} games in a row ended before any agent could act. "
            "Raise turn_cap, use more cards, or give an agent an earlier seat."
        )

    def step(self, action: SupportsIndex | None) -> None:
        """Play an action for `agent_selection`. An illegal one raises, and changes nothing."""
        game, agent = self._current_game(), self.agent_selection
        if not self.agents:
            raise IllegalMove("This game has ended, and every agent has left. Call reset().")
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalMove(f"This game has ended, so call step(None) to let {agent} leave.")
            return self._was_dead_step(None)
        view = self.view(agent)
        if not view.legal_actions:
            raise IllegalMove(f"The bot playing {game.to_act} has failed to move. Call reset().")
        game.apply(legal_action(view, action))  # type: ignore[arg-type]
        self._play_bots()
        after = game.view()
        for each in self.agents:
            player = self._player_of[each]
            self.rewards[each] = _score(after, player) - _score(view, player)
            self.terminations[each] = game.is_over
            self.truncations[each] = self._has_ended() and not game.is_over
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        return self._print_news()

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        """Each agent that must step, in turn, until all have left."""
        self._current_game()
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> Observation:
        """An agent's view, as arrays."""
        return observe(self.view(agent))

    def view(self, agent: str) -> View:
        """All that an agent may know. It draws itself in a notebook."""
        return self._current_game().view(self._player_of[self._checked(agent)])

    def game(self) -> Game:
        """A copy of the whole game, to replay or review. It is refused until the game has ended."""
        game = self._current_game()
        if not all(self.terminations[agent] or self.truncations[agent] for agent in self.agents):
            raise ClueError("A game shows everyone's cards, so finish it, or use view(agent).")
        return copy.copy(game)

    def render(self) -> str | None:
        """What the whole table has seen: "ansi" returns it all, and "human" prints what is new."""
        view = self._current_game().view()
        if self.render_mode == "ansi":
            return "\n".join([*_sentences(view), prose.headline(view)])
        if self.render_mode is None:
            logger.warn('To render, make the environment with render_mode="human" or "ansi".')
        self._print_news()
        return None

    def close(self) -> None:
        """There is no window or process to close."""

    def _seat_agents(self) -> None:
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def _play_bots(self) -> None:
        """Until an agent must act, who is then selected, or until the end."""
        game = self._current_game()
        while not self._has_ended():
            if agent := self._agent_of.get(game.to_act or ""):
                self.agent_selection = agent
                return
            game.step()

    def _has_ended(self) -> bool:
        game = self._current_game()
        return game.is_over or game.turn > self._turn_cap

    def _print_news(self) -> None:
        if self.render_mode == "human":
            view = self._current_game().view()
            for sentence in _sentences(view, self._printed):
                print(sentence)
            self._printed = len(view.events)

    def _current_game(self) -> Game:
        if self._game is None:
            raise ClueError("No game has been dealt yet. Call reset() first.")
        return self._game

    def _checked(self, agent: str) -> str:
        if agent not in self.possible_agents:
            choices = listed(self.possible_agents, "or")
            raise ClueError(f"There is no agent {quoted(agent)}. Choose {choices}.")
        return agent


def _space(encoding: Encoding) -> spaces.Space[Any]:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, 1, (encoding.size,), np.float32),
            "action_mask": spaces.Box(0, 1, (len(encoding.actions),), np.int8),
        }
    )


def _score(view: View, player: str) -> float:
    """A player's rewards so far: 1 for having won, and -1 once they cannot win."""
    if view.winner == player:
        return 1.0
    return -1.0 if view.is_over or player in view.out else 0.0


def _sentences(view: View, start: int = 0) -> list[str]:
    return [prose.tell(event, view.deck) for event in view.events[start:]]
