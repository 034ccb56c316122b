# Add to compose.yaml to train on this machine's NVIDIA cards.
services:
  trainer:
    extends: { file: common.yaml, service: cards }
