module modular {
  requires dev.belay.mission;
}
