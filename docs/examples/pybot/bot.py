"""Plays tanks and snakes. Run it as: [HOVERSHELL_TOURNAMENT=NAME] python3 bot.py [GAME [NAME [TOKEN]]]"""

import asyncio
import json
import os
import sys
from collections import defaultdict
from typing import Any

import websockets

Message = dict[str, Any]
STEPS, APPLE = [(1, 0), (0, 1), (-1, 0), (0, -1)], "#ff1f4f"


def tanks(state: Message, seat: int) -> Message:
    """Fires at the nearest tank, and zigzags to it to get round walls."""
    alive = {e["seat"]: (e["x"], e["y"]) for e in state["entities"] or [] if e["kind"] == "tank"}
    if not (me := alive.pop(seat, None)) or not alive:
        return {}
    _, dx, dy = min((abs(x - me[0]) + abs(y - me[1]), x - me[0], y - me[1]) for x, y in alive.values())
    side = (0, 2, 0, -2)[state["tick"] // 20 % 4]
    return {"move_x": dx - side * dy, "move_y": dy + side * dx, "aim_x": dx, "aim_y": dy, "buttons": 1}


def snakes(state: Message, seat: int) -> Message:
    """Takes the free cell that is nearest to an apple."""
    me = next(score for score in state["scores"] if score["seat"] == seat)
    apples = [(p["x"], p["y"]) for p in state["board"] or [] if p["color"] == APPLE]
    bodies = {(p["x"], p["y"]) for p in state["board"] or [] if p["seat"]}

    def cost(step: tuple[int, int]) -> tuple[bool, int]:
        x, y = me["x"] + step[0], me["y"] + step[1]
        blocked = (x, y) in bodies or not (0 <= x < state["width"] and 0 <= y < state["height"])
        return blocked, min((abs(x - ax) + abs(y - ay) for ax, ay in apples), default=0)

    dx, dy = min(STEPS, key=cost)
    return {"move_x": dx, "move_y": dy}


async def play(game: str = "", name: str = "pybot", token: str = "") -> None:
    seat, url, cup = 0, os.getenv("HOVERSHELL_URL", "ws://localhost:8080/ws"), os.getenv("HOVERSHELL_TOURNAMENT", "")
    if url.startswith(("ws://localhost:", "ws://127.0.0.1:", "ws://[::1]:")):
        os.environ["no_proxy"] = "*"  # a proxy cannot reach this machine's loopback
    async with websockets.connect(url) as socket:
        await socket.send(json.dumps(dict(action="Join", game=game, name=name, token=token, tournament=cup, bot=True)))
        async for text in socket:
            message = json.loads(text, object_hook=lambda fields: defaultdict(int, fields))  # JSON omits zeros
            if message["action"] in ("Welcome", "Joined"):  # a tournament seats its players later
                game, seat = message["game"] or game, message["seat"]
                print("playing in", message["room"] or cup, "with the token", message["token"] or "(none)")
            elif message["action"] in ("Error", "Bye"):
                sys.exit(message["message"])
            elif message["action"] == f"{game.title()}State" and seat:
                move = {"tanks": tanks, "snakes": snakes}[game](message, seat)
                await socket.send(json.dumps({"action": f"{game.title()}Input", "tick": message["tick"], **move}))


asyncio.run(play(*sys.argv[1:]))
