import { createTheme } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: 8,
  defaultRadius: "md",
  cursorType: "pointer",
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  headings: {
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.65rem" }, h2: { fontSize: "1.15rem" }, h3: { fontSize: "1rem" } },
  },
  components: {
    Pagination: { defaultProps: { getControlProps: (control: string) => ({ "aria-label": `The ${control} page` }) } },
    Paper: { defaultProps: { withBorder: true } },
    Badge: { defaultProps: { variant: "light", tt: "none", fw: 600 } },
    Table: { defaultProps: { verticalSpacing: "sm", horizontalSpacing: "md", tabularNums: true } },
    Notification: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
    Drawer: { defaultProps: { closeButtonProps: { "aria-label": "Close" }, position: "right" } },
    Select: { defaultProps: { allowDeselect: false } },
    Modal: { defaultProps: { closeButtonProps: { "aria-label": "Close" } }, styles: { title: { fontWeight: 650 } } },
  },
});
