{
 "options": {
  "fontname": "DejaVu Sans",
  "color_mode": "full"
 },
 "connectors": {
  "Raspberry Pi": {
   "pins": [
    "pin 9 (GND)",
    "pin 1 (3V3)",
    "pin 3 (GPIO2)",
    "pin 5 (GPIO3)",
    "pin 15 (GPIO22)",
    "pin 14 (GND)",
    "pin 22 (GPIO25)",
    "pin 20 (GND)",
    "pin 29 (GPIO5)",
    "pin 25 (GND)",
    "pin 31 (GPIO6)",
    "pin 30 (GND)",
    "pin 33 (GPIO13)",
    "pin 34 (GND)",
    "pin 37 (GPIO26)",
    "pin 39 (GND)"
   ],
   "show_pincount": false,
   "notes": null
  },
  "MPR121 Gator A": {
   "pins": [
    "GND",
    "Vin",
    "SDA",
    "SCL",
    "E0",
    "E1",
    "E2",
    "E3",
    "E4",
    "E5",
    "E6",
    "E7",
    "E8",
    "E9",
    "E10",
    "E11"
   ],
   "show_pincount": false,
   "notes": null
  },
  "LED 1 with 330 Ω": {
   "pins": [
    "+",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "LED 2 with 330 Ω": {
   "pins": [
    "+",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "LED 3 with 330 Ω": {
   "pins": [
    "+",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "LED 4 with 330 Ω": {
   "pins": [
    "+",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "LED 5 with 330 Ω": {
   "pins": [
    "+",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "LED 6 with 330 Ω": {
   "pins": [
    "+",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Pads A": {
   "pins": [
    "1L",
    "1R",
    "2L",
    "2R",
    "3L",
    "3R",
    "4L",
    "4R",
    "5L",
    "5R",
    "6L",
    "6R"
   ],
   "show_pincount": false,
   "notes": null
  }
 },
 "cables": {
  "W1": {
   "colors": [
    "BK",
    "RD",
    "BU",
    "YE"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W2": {
   "colors": [
    "GN",
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W3": {
   "colors": [
    "GN",
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W4": {
   "colors": [
    "GN",
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W5": {
   "colors": [
    "GN",
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W6": {
   "colors": [
    "GN",
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W7": {
   "colors": [
    "GN",
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W8": {
   "colors": [
    "GY",
    "GY",
    "GY",
    "GY",
    "GY",
    "GY",
    "GY",
    "GY",
    "GY",
    "GY",
    "GY",
    "GY"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  }
 },
 "connections": [
  [
   {
    "Raspberry Pi": [
     "pin 9 (GND)",
     "pin 1 (3V3)",
     "pin 3 (GPIO2)",
     "pin 5 (GPIO3)"
    ]
   },
   {
    "W1": [
     1,
     2,
     3,
     4
    ]
   },
   {
    "MPR121 Gator A": [
     "GND",
     "Vin",
     "SDA",
     "SCL"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 15 (GPIO22)",
     "pin 14 (GND)"
    ]
   },
   {
    "W2": [
     1,
     2
    ]
   },
   {
    "LED 1 with 330 Ω": [
     "+",
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 22 (GPIO25)",
     "pin 20 (GND)"
    ]
   },
   {
    "W3": [
     1,
     2
    ]
   },
   {
    "LED 2 with 330 Ω": [
     "+",
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 29 (GPIO5)",
     "pin 25 (GND)"
    ]
   },
   {
    "W4": [
     1,
     2
    ]
   },
   {
    "LED 3 with 330 Ω": [
     "+",
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 31 (GPIO6)",
     "pin 30 (GND)"
    ]
   },
   {
    "W5": [
     1,
     2
    ]
   },
   {
    "LED 4 with 330 Ω": [
     "+",
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 33 (GPIO13)",
     "pin 34 (GND)"
    ]
   },
   {
    "W6": [
     1,
     2
    ]
   },
   {
    "LED 5 with 330 Ω": [
     "+",
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 37 (GPIO26)",
     "pin 39 (GND)"
    ]
   },
   {
    "W7": [
     1,
     2
    ]
   },
   {
    "LED 6 with 330 Ω": [
     "+",
     "GND"
    ]
   }
  ],
  [
   {
    "MPR121 Gator A": [
     "E0",
     "E1",
     "E2",
     "E3",
     "E4",
     "E5",
     "E6",
     "E7",
     "E8",
     "E9",
     "E10",
     "E11"
    ]
   },
   {
    "W8": [
     1,
     2,
     3,
     4,
     5,
     6,
     7,
     8,
     9,
     10,
     11,
     12
    ]
   },
   {
    "Pads A": [
     "1L",
     "1R",
     "2L",
     "2R",
     "3L",
     "3R",
     "4L",
     "4R",
     "5L",
     "5R",
     "6L",
     "6R"
    ]
   }
  ]
 ]
}
