# Add to compose.yaml to let other machines' workers in. These ports are not encrypted: use a VPN's address.
services:
  postgres:
    ports: ["${PRIVATE_ADDRESS:?Set it in docker/.env}:5432:5432"]
  redis:
    ports: ["${PRIVATE_ADDRESS:?Set it in docker/.env}:6379:6379"]
