// The head of both pages: what was asked, and the switch of the theme.

// Each of `asked` has a `question`, and may have a `command`.
function showHeader(title, asked) {
  const all = (field) => distinct(asked.map((one) => one[field]).filter(Boolean));
  document.title = document.querySelector("h1").textContent = title;
  document.getElementById("question").textContent = all("question").join(" ");
  document.getElementById("command").textContent = all("command").join("; ");
}

document.getElementById("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

