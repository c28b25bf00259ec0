//! Every model that jev can run, and the exact files that it is made of.

/// A model as it is published on the hub, at one commit.
#[derive(Debug, PartialEq, Eq)]
pub struct ModelSpec {
    pub owner: &'static str,
    pub name: &'static str,
    pub commit: &'static str,
    pub licence: &'static str,
    /// What it is for, as `jev models --local` shows it.
    pub purpose: &'static str,
    /// The number of weights that each token is multiplied by, which sets the running time.
    pub weights_per_token: u64,
    /// Its folder within the model folder.
    pub folder: &'static str,
    pub files: &'static [Pinned],
}

impl ModelSpec {
    /// Its name on the hub.
    pub fn repository(&self) -> String {
        format!("{}/{}", self.owner, self.name)
    }

    /// Whether a person means this model by `name`, which may include the owner.
    pub fn is_named(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(self.name) || name.eq_ignore_ascii_case(&self.repository())
    }

    /// The size of its download.
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }
}

/// A file that is used only if it has this size and hash.
#[derive(Debug, PartialEq, Eq)]
pub struct Pinned {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

/// Never read, but with it the folder is a whole model that other tools can load.
const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";

/// The models that `--model` cannot name.
pub const HELPERS: [&ModelSpec; 4] = [&ENTAILMENT, &ENCODER, &LARGE_ENCODER, &MULTILINGUAL_ENCODER];

pub const ENTAILMENT: ModelSpec = ModelSpec {
    owner: "MoritzLaurer",
    name: "deberta-v3-base-zeroshot-v2.0",
    commit: "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    licence: "MIT",
    purpose: "Gives either judge a second opinion",
    weights_per_token: 85_000_000,
    // The model folder itself, where people have already put these files.
    folder: "",
    files: &[
        Pinned {
            name: CONFIG,
            bytes: 1_016,
            sha256: "a1c8011b852ae46d6ac26160d358fa595861d261352885f8f7bfcd2811030d9f",
        },
        Pinned {
            name: TOKENIZER,
            bytes: 8_656_646,
            sha256: "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
        },
        Pinned {
            name: WEIGHTS,
            bytes: 368_871_908,
            sha256: "6e8f2af78c828dcbd5243aac40fb87430376f0b8a9c288f4993df3ea3558d557",
        },
    ],
};

const T5_TOKENIZER: Pinned = Pinned {
    name: TOKENIZER,
    bytes: 2_424_064,
    sha256: "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a",
};

pub const READER: ModelSpec = ModelSpec {
    owner: "google",
    name: "flan-t5-base",
    commit: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    licence: "Apache-2.0",
    purpose: "Answers questions with --local",
    weights_per_token: 110_000_000,
    folder: "flan-t5-base",
    files: &[
        Pinned {
            name: CONFIG,
            bytes: 1_404,
            sha256: "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940",
        },
        T5_TOKENIZER,
        Pinned {
            name: WEIGHTS,
            bytes: 990_345_061,
            sha256: "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
        },
    ],
};

pub const LARGE_READER: ModelSpec = ModelSpec {
    owner: "google",
    name: "flan-t5-large",
    commit: "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
    licence: "Apache-2.0",
    purpose: "A larger, slower judge, chosen with --model",
    weights_per_token: 390_000_000,
    folder: "flan-t5-large",
    files: &[
        Pinned {
            name: CONFIG,
            bytes: 662,
            sha256: "bfa5beeb5a4630a97f043f071b9b5d858c842604cff5db874680f33b56090c8c",
        },
        T5_TOKENIZER,
        Pinned {
            name: WEIGHTS,
            bytes: 3_132_668_804,
            sha256: "a9dd06ce490f139af36e9eb77dd3758b4fd07a08a73d5a1abe5ff2591e2d388e",
        },
    ],
};

pub const ENCODER: ModelSpec = ModelSpec {
    owner: "sentence-transformers",
    name: "all-MiniLM-L6-v2",
    commit: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    licence: "Apache-2.0",
    purpose: "Compares English texts by meaning",
    weights_per_token: 10_600_000,
    folder: "all-MiniLM-L6-v2",
    files: &[
        Pinned {
            name: CONFIG,
            bytes: 612,
            sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        },
        Pinned {
            name: TOKENIZER,
            bytes: 466_247,
            sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        },
        Pinned {
            name: WEIGHTS,
            bytes: 90_868_376,
            sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
    ],
};

pub const LARGE_ENCODER: ModelSpec = ModelSpec {
    owner: "sentence-transformers",
    name: "all-mpnet-base-v2",
    commit: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    licence: "Apache-2.0",
    purpose: "Reads English texts for label and learn",
    weights_per_token: 85_000_000,
    folder: "all-mpnet-base-v2",
    files: &[
        Pinned {
            name: CONFIG,
            bytes: 571,
            sha256: "d46a3e04ded82bba22528424480697d394eeda6a27484e08c5bb2bdf5906cfa0",
        },
        Pinned {
            name: TOKENIZER,
            bytes: 466_021,
            sha256: "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
        },
        Pinned {
            name: WEIGHTS,
            bytes: 437_971_872,
            sha256: "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
        },
    ],
};

pub const MULTILINGUAL_ENCODER: ModelSpec = ModelSpec {
    owner: "sentence-transformers",
    name: "paraphrase-multilingual-MiniLM-L12-v2",
    commit: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    licence: "Apache-2.0",
    purpose: "Compares texts in other languages by meaning",
    weights_per_token: 21_200_000,
    folder: "paraphrase-multilingual-MiniLM-L12-v2",
    files: &[
        Pinned {
            name: CONFIG,
            bytes: 645,
            sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        },
        Pinned {
            name: TOKENIZER,
            bytes: 9_081_518,
            sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        },
        Pinned {
            name: WEIGHTS,
            bytes: 470_641_600,
            sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
    ],
};
