import {
  ActionIcon,
  Anchor,
  Box,
  Button,
  Group,
  Menu,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import {
  IconChevronDown,
  IconKey,
  IconLogout,
  IconMoon,
  IconServer,
  IconSun,
  IconUserCircle,
  IconUsers,
} from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Link, Outlet, useNavigate } from "react-router";

import { switchAccount } from "../api/cache";
import { api, send } from "../api/client";
import { useSession } from "../api/queries";
import { SignIn } from "../pages/accounts/SignIn";
import { Logo } from "./Logo";
import { Loaded } from "./States";

function ThemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  return (
    <ActionIcon color="dark.9" size={36} aria-label={`Use the ${other} theme`} onClick={() => setColorScheme(other)}>
      {other === "dark" ? <IconMoon size={18} /> : <IconSun size={18} />}
    </ActionIcon>
  );
}

export function Shell() {
  const navigate = useNavigate();
  const signOut = useMutation({
    mutationFn: () => send(api.DELETE("/api/session/")),
    meta: { keepsCache: true },
    onSuccess() {
      switchAccount(null);
      void navigate("/");
    },
  });
  return (
    <Loaded query={useSession()}>
      {(account) =>
        account === null ? (
          <SignIn />
        ) : (
          <>
            <Group component="header" h="var(--header-height)" px={20} gap={4} bg="dark.9">
              <Anchor component={Link} to="/" c="white" underline="never" mr="auto">
                <Logo />
              </Anchor>
              <ThemeSwitch />
              <Menu position="bottom-end">
                <Menu.Target>
                  <Button
                    color="dark.9"
                    leftSection={<IconUserCircle size={20} />}
                    rightSection={<IconChevronDown size={14} />}
                  >
                    {account.username}
                  </Button>
                </Menu.Target>
                <Menu.Dropdown>
                  <Menu.Item component={Link} to="/account" leftSection={<IconKey size={16} />}>
                    Your account
                  </Menu.Item>
                  {account.sees_jobs && (
                    <Menu.Item component={Link} to="/jobs" leftSection={<IconServer size={16} />}>
                      Workers and jobs
                    </Menu.Item>
                  )}
                  {account.manages_accounts && (
                    <Menu.Item component={Link} to="/accounts" leftSection={<IconUsers size={16} />}>
                      Accounts
                    </Menu.Item>
                  )}
                  <Menu.Divider />
                  <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => signOut.mutate()}>
                    Sign out
                  </Menu.Item>
                </Menu.Dropdown>
              </Menu>
            </Group>
            <Box component="main">
              <Outlet />
            </Box>
          </>
        )
      }
    </Loaded>
  );
}
