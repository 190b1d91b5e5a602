# An invented brand. Quarto and Shiny read the same file.
# iorender render launch --brand examples/_brand.yml
meta:
  name: Brightloom

logo:
  small: brightloom-icon.svg # for emoji and stickers
  large:
    light: brightloom.svg
    dark: brightloom-on-dark.svg

color:
  palette:
    rose: "#f0388b"
    amber: "#ffb020"
    ink: "#23265c"
  primary: rose
  secondary: amber

typography:
  base: Nunito # an installed fontpkg family, or one with files under typography.fonts
  headings: Lora
