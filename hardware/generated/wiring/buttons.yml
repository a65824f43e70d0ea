{
 "options": {
  "fontname": "DejaVu Sans",
  "color_mode": "full"
 },
 "connectors": {
  "Raspberry Pi": {
   "pins": [
    "pin 39 (GND)",
    "pin 7 (GPIO4)",
    "pin 11 (GPIO17)",
    "pin 13 (GPIO27)",
    "pin 15 (GPIO22)",
    "pin 29 (GPIO5)",
    "pin 31 (GPIO6)",
    "pin 33 (GPIO13)",
    "pin 35 (GPIO19)",
    "pin 37 (GPIO26)",
    "pin 36 (GPIO16)",
    "pin 38 (GPIO20)",
    "pin 40 (GPIO21)",
    "pin 12 (GPIO18)",
    "pin 22 (GPIO25)",
    "pin 16 (GPIO23)",
    "pin 18 (GPIO24)"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Breadboard's − rail": {
   "pins": [
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 1L": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 1R": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 2L": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 2R": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 3L": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 3R": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 4L": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 4R": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 5L": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 5R": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 6L": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 6R": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 7L": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 7R": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 8L": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  },
  "Button 8R": {
   "pins": [
    "NO",
    "GND"
   ],
   "show_pincount": false,
   "notes": null
  }
 },
 "cables": {
  "W1": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W2": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W3": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W4": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W5": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W6": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W7": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W8": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W9": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W10": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W11": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W12": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W13": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W14": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W15": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W16": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W17": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W18": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W19": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W20": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W21": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W22": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W23": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W24": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W25": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W26": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W27": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W28": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W29": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W30": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W31": {
   "colors": [
    "BK"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W32": {
   "colors": [
    "GN"
   ],
   "category": "bundle",
   "show_name": false,
   "show_wirecount": false
  },
  "W33": {
   "colors": [
    "BK"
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
     "pin 39 (GND)"
    ]
   },
   {
    "W1": [
     1
    ]
   },
   {
    "Breadboard's − rail": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 7 (GPIO4)"
    ]
   },
   {
    "W2": [
     1
    ]
   },
   {
    "Button 1L": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W3": [
     1
    ]
   },
   {
    "Button 1L": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 11 (GPIO17)"
    ]
   },
   {
    "W4": [
     1
    ]
   },
   {
    "Button 1R": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W5": [
     1
    ]
   },
   {
    "Button 1R": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 13 (GPIO27)"
    ]
   },
   {
    "W6": [
     1
    ]
   },
   {
    "Button 2L": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W7": [
     1
    ]
   },
   {
    "Button 2L": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 15 (GPIO22)"
    ]
   },
   {
    "W8": [
     1
    ]
   },
   {
    "Button 2R": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W9": [
     1
    ]
   },
   {
    "Button 2R": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 29 (GPIO5)"
    ]
   },
   {
    "W10": [
     1
    ]
   },
   {
    "Button 3L": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W11": [
     1
    ]
   },
   {
    "Button 3L": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 31 (GPIO6)"
    ]
   },
   {
    "W12": [
     1
    ]
   },
   {
    "Button 3R": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W13": [
     1
    ]
   },
   {
    "Button 3R": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 33 (GPIO13)"
    ]
   },
   {
    "W14": [
     1
    ]
   },
   {
    "Button 4L": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W15": [
     1
    ]
   },
   {
    "Button 4L": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 35 (GPIO19)"
    ]
   },
   {
    "W16": [
     1
    ]
   },
   {
    "Button 4R": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W17": [
     1
    ]
   },
   {
    "Button 4R": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 37 (GPIO26)"
    ]
   },
   {
    "W18": [
     1
    ]
   },
   {
    "Button 5L": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W19": [
     1
    ]
   },
   {
    "Button 5L": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 36 (GPIO16)"
    ]
   },
   {
    "W20": [
     1
    ]
   },
   {
    "Button 5R": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W21": [
     1
    ]
   },
   {
    "Button 5R": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 38 (GPIO20)"
    ]
   },
   {
    "W22": [
     1
    ]
   },
   {
    "Button 6L": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W23": [
     1
    ]
   },
   {
    "Button 6L": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 40 (GPIO21)"
    ]
   },
   {
    "W24": [
     1
    ]
   },
   {
    "Button 6R": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W25": [
     1
    ]
   },
   {
    "Button 6R": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 12 (GPIO18)"
    ]
   },
   {
    "W26": [
     1
    ]
   },
   {
    "Button 7L": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W27": [
     1
    ]
   },
   {
    "Button 7L": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 22 (GPIO25)"
    ]
   },
   {
    "W28": [
     1
    ]
   },
   {
    "Button 7R": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W29": [
     1
    ]
   },
   {
    "Button 7R": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 16 (GPIO23)"
    ]
   },
   {
    "W30": [
     1
    ]
   },
   {
    "Button 8L": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W31": [
     1
    ]
   },
   {
    "Button 8L": [
     "GND"
    ]
   }
  ],
  [
   {
    "Raspberry Pi": [
     "pin 18 (GPIO24)"
    ]
   },
   {
    "W32": [
     1
    ]
   },
   {
    "Button 8R": [
     "NO"
    ]
   }
  ],
  [
   {
    "Breadboard's − rail": [
     "GND"
    ]
   },
   {
    "W33": [
     1
    ]
   },
   {
    "Button 8R": [
     "GND"
    ]
   }
  ]
 ]
}
