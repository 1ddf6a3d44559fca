export default {
  features: {
    modern: false,
    modes: false,
    menu: false,
    saves: false,
    sound: false,
    demo: false,
    sleep: false,
    replays: false,
  },
};
