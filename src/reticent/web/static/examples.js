// Invented for this page.
export const EXAMPLES = {
  "A chatty post":
    "OMG I am sooooo excited!!! My husband and I went shopping yesterday and I found the cutest little lamp. It is really lovely, and I just love it. Then we had a wonderful dinner with my sister, because it was her birthday. I feel so happy right now! I don't want the weekend to end, but I am really tired and everyone is asleep.",
  "A dry one":
    "I spent a couple of hours on the new server today. The problem is probably the network card, since the system drops packets under load. My wife thinks I should buy a new one, but that's a lot of money for a machine that mostly runs games. A guy at work has a good spare, so I'll try that first and post the results here in a few days.",
  "An account of harassment":
    "I have never told anyone this. When I was 19, my manager kept cornering me in the stockroom, and one night he groped me. I quit the next week and said it was because of the hours.\n\nI'm a nurse in Tulsa now, and things are really good. My sister Dana thinks it might help someone if I wrote it down, so here it is.",
};
