# Belay's parameters, at their defaults. Times are in milliseconds.
/**:
  ros__parameters:
    tick_period: 10
    halt_budget: 50
    stop_timeout: 3000
