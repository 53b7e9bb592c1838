"""A small local language model plays through `civreader mcp`: python examples/language_model.py --turns 5

Each turn it reads the position and, for a few actors, gives the listed choice that it finds likeliest.
`best` gives the other orders. It needs the extras `mcp`, `dense` and `lm`, and fetches 270 MB once.
"""

import argparse
import asyncio
import json
import os
import re
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from mcp import Client, StdioServerParameters
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn import functional

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Model:
    """SmolLM2, which is laid out as Llama is."""

    def __init__(self, name=MODEL):
        self.config = json.loads(Path(hf_hub_download(name, "config.json")).read_bytes())
        self.tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json")).compile()
        stored = load_file(hf_hub_download(name, "model.safetensors"))
        self.weights = {
            key.removeprefix("model.").removesuffix(".weight"): w.float() for key, w in stored.items()
        }

    def norm(self, states, name):
        return functional.rms_norm(states, states.shape[-1:], self.weights[name], self.config["rms_norm_eps"])

    def states(self, tokens, positions, mask):
        weights, size = self.weights, self.config["hidden_size"] // self.config["num_attention_heads"]
        angles = positions[:, None] / self.config["rope_theta"] ** (torch.arange(0, size, 2) / size)

        def rotated(heads):
            turned = torch.complex(*heads.chunk(2, -1)) * torch.exp(1j * angles)
            return torch.cat([turned.real, turned.imag], -1)

        x = weights["embed_tokens"][tokens]
        for layer in (f"layers.{number}" for number in range(self.config["num_hidden_layers"])):
            y = self.norm(x, f"{layer}.input_layernorm")
            q, k, v = (
                (y @ weights[f"{layer}.self_attn.{part}_proj"].T).unflatten(1, (-1, size)).transpose(0, 1)
                for part in "qkv"
            )
            y = functional.scaled_dot_product_attention(rotated(q), rotated(k), v, mask, enable_gqa=True)
            x = x + y.transpose(0, 1).flatten(1) @ weights[f"{layer}.self_attn.o_proj"].T
            y = self.norm(x, f"{layer}.post_attention_layernorm")
            gate, up, down = (weights[f"{layer}.mlp.{part}_proj"].T for part in ("gate", "up", "down"))
            x = x + (functional.silu(y @ gate) * (y @ up)) @ down
        return self.norm(x, "norm")

    def likeliest(self, question, answers):
        """The place of the answer with the highest mean log probability. One pass scores them all."""
        chat = f"<|im_start|>user\n{question}<|im_end|>\n<|im_start|>assistant\n"
        prompt, *endings = (list(text.ids) for text in self.tokenizer.encode_batch([chat, *answers]))
        # Each answer is a branch that sees the prompt and itself, and starts from the prompt's last token.
        parts = [prompt[:-1], *([prompt[-1], *ending[:-1]] for ending in endings)]
        branch = torch.tensor([number for number, part in enumerate(parts) for _ in part])
        positions = torch.cat([torch.arange(len(part)) for part in parts]) + (branch > 0) * len(parts[0])
        mask = ((branch == 0) | (branch == branch[:, None])).tril()
        states = self.states([token for part in parts for token in part], positions, mask)[branch > 0]
        targets = torch.tensor([token for ending in endings for token in ending])
        losses = functional.cross_entropy(states @ self.weights["embed_tokens"].T, targets, reduction="none")
        return int(torch.stack([part.mean() for part in losses.split(list(map(len, endings)))]).argmin())


async def play(model, seed, turns, actors):
    command = ["-m", "civreader", "mcp", "--seed", str(seed), "--turns", str(turns), "--rollouts", "1"]
    async with Client(
        StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))
    ) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            if result.is_error:
                raise RuntimeError(result.content[0].text)
            return result.content[0].text

        news = ""
        while "The game has ended" not in news:
            position = await call("look", max_chars=400)
            lists = re.findall(r"^(\S.* \d+):((?:\n .*)+)", await call("list_choices"), re.MULTILINE)
            for actor, listed in lists[:actors]:
                ids, texts = zip(*re.findall(r"^ (.+?) = (.*)", listed, re.MULTILINE), strict=True)
                place = model.likeliest(f"You play Freeciv.\n{position}\nWhat should {actor} do?", texts)
                await call("give_orders", ids=[ids[place]])
                print(f"{actor}: {texts[place]}")
            news = await call("let_best_play")
        print(news)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--actors", type=int, default=2, help="how many cities and units it orders each turn")
    asyncio.run(play(Model(), **vars(parser.parse_args())))
