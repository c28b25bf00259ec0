//! Images, and `jev box`.

use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

const RED: Rgb<u8> = Rgb([255, 0, 0]);
const WHITE: Rgb<u8> = Rgb([255; 3]);
const PHOTO: &str =
    "type: noul\ninstructions: Is `photo` a receipt?\nstate: { photo: { $bind: photo } }\n";

/// White, with a red top left quarter.
pub fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let pixels = RgbImage::from_fn(width, height, |x, y| {
        if x < width / 2 && y < height / 2 {
            RED
        } else {
            WHITE
        }
    });
    let mut bytes = std::io::Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Answers every noul with 0.2, and every box with the same region.
pub fn seeing() -> Server {
    Server::new(|seen| {
        let request = seen.json();
        let region = json!({"top": 0.25, "bottom": 0.5, "left": 0.5, "right": 0.75});
        let answer = |(id, question): (&String, &Value)| match question["type"].as_str() {
            Some("box") => (
                id.clone(),
                json!({"type": "box", "box": region, "confidence": null}),
            ),
            _ => (id.clone(), json!({"type": "noul", "noul": 0.2})),
        };
        let answers: serde_json::Map<_, _> = request["questions"]
            .as_object()
            .unwrap()
            .iter()
            .map(answer)
            .collect();
        Response::new(200, json!({"model": "jev-1.14.0", "answers": answers}))
    })
}

/// The reference and the bytes of a body's one asset.
fn asset(body: &Value) -> (String, Vec<u8>) {
    let assets = body["assets"].as_object().unwrap();
    assert_eq!(assets.len(), 1);
    let (reference, asset) = assets.iter().next().unwrap();
    (
        reference.clone(),
        BASE64_STANDARD
            .decode(asset["data_base64"].as_str().unwrap())
            .unwrap(),
    )
}

fn decoded(bytes: &[u8]) -> RgbImage {
    image::load_from_memory(bytes).unwrap().into_rgb8()
}

fn with_screenshot(server: &Server) -> Sandbox {
    let jev = Sandbox::asking(server);
    jev.write("shot.png", picture(400, 300, ImageFormat::Png));
    jev
}

#[test]
fn an_image_is_sent_as_an_asset_and_is_gated_and_cached() {
    let server = seeing();
    let jev = with_screenshot(&server);
    let ask = || {
        jev.run(&[
            "noul",
            "An error?",
            "--image",
            "shot.png",
            "--max",
            "0.3",
            "--cache",
        ])
        .exits(0)
    };
    assert_eq!(ask().stderr, "");
    let sent = server.last();
    let (reference, bytes) = asset(&sent.json());
    assert_eq!(sent.json()["state"], reference);
    assert_eq!(sent.headers["typesafe-danger-zone-images"], "true");
    assert_eq!(
        decoded(&bytes),
        decoded(&picture(400, 300, ImageFormat::Png))
    );
    assert_eq!(ask().json()["cached"], true);
    jev.write("shot.png", picture(402, 300, ImageFormat::Png));
    assert!(ask().json()["cached"].is_null());
}

#[test]
fn an_image_goes_in_a_slot_after_a_state_or_where_its_name_stands() {
    let server = seeing();
    let jev = with_screenshot(&server);
    let sent = || {
        let body = server.last().json();
        body["state"].to_string().replace(&asset(&body).0, "IMAGE")
    };
    jev.write("q.yaml", PHOTO)
        .run(&[
            "ask",
            "q.yaml",
            "--bind-image",
            "photo=shot.png",
            "--redact",
        ])
        .exits(0);
    assert_eq!(sent(), r#"{"photo":"IMAGE"}"#);
    jev.run(&["noul", "Q?", "--state", "Checkout", "--image", "shot.png"])
        .exits(0);
    assert_eq!(sent(), r#"["Checkout","IMAGE"]"#);

    let data = BASE64_STANDARD.encode(picture(400, 300, ImageFormat::Png));
    let mut call = json!({
        "state": "See <one>",
        "questions": {"q": {"type": "noul", "instructions": "Q?"}},
        "assets": {"<one>": {"type": "image", "format": "png", "data_base64": data}},
    });
    jev.pipe(call.to_string(), &["evaluate"]).exits(0);
    assert_eq!(sent(), r#""See IMAGE""#);
    call["state"] = json!("See nothing");
    jev.pipe(call.to_string(), &["evaluate"])
        .fails(2, "nothing refers to");
}

#[test]
fn a_photo_is_turned_upright_scaled_and_stripped() {
    // EXIF with one entry: turn a quarter clockwise.
    let exif =
        b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0PRIVATE place";
    let jpeg = picture(2000, 500, ImageFormat::Jpeg);
    let photo = [
        &jpeg[..2],
        &[0xFF, 0xE1, 0, exif.len() as u8 + 2],
        exif,
        &jpeg[2..],
    ]
    .concat();
    let server = seeing();
    let jev = Sandbox::asking(&server);
    let found = jev
        .write("photo.JPG", photo)
        .run(&["box", "Where?", "--image", "photo.JPG"])
        .exits(0)
        .says("scaled to 392x1568")
        .json();
    assert_eq!(
        found["box"],
        json!({"top": 0.25, "bottom": 0.5, "left": 0.5, "right": 0.75})
    );
    assert_eq!(
        found["pixels"],
        json!({"top": 500, "bottom": 1000, "left": 250, "right": 375})
    );

    let (_, bytes) = asset(&server.last().json());
    assert!(!String::from_utf8_lossy(&bytes).contains("PRIVATE"));
    let sent = decoded(&bytes);
    assert_eq!(sent.dimensions(), (392, 1568));
    assert!(sent.get_pixel(380, 10)[1] < 30 && sent.get_pixel(10, 10)[1] > 220);
}

#[test]
fn a_small_or_thin_image_is_brought_within_the_limits() {
    let jev = Sandbox::new();
    for (size, sent) in [((28, 56), (280, 560)), ((1000, 10), (1568, 280))] {
        jev.write("small.png", picture(size.0, size.1, ImageFormat::Png));
        let body = jev
            .run(&["noul", "Q?", "--image", "small.png", "--dry-run"])
            .exits(0)
            .json();
        assert_eq!(decoded(&asset(&body).1).dimensions(), sent);
    }
}

#[test]
fn a_box_is_drawn_and_gated() {
    let jev = with_screenshot(&seeing());
    let find =
        |flags: &[&str]| jev.run(&[&["box", "Where?", "--image", "shot.png"], flags].concat());
    find(&["--draw", "marked.png", "--format", "value"])
        .exits(0)
        .prints("0.5 0.25 0.75 0.5");
    let marked = decoded(&std::fs::read(jev.path("marked.png")).unwrap());
    assert_ne!(marked.get_pixel(250, 75), &WHITE);
    assert_eq!(
        (marked.get_pixel(250, 110), marked.get_pixel(350, 250)),
        (&WHITE, &WHITE)
    );
    find(&["--format", "table"]).prints("200,75 to 300,150");
    find(&["--draw", "shot.png"]).fails(2, "also an input");
    find(&["--gate", "box.left >= 0.5 and box.bottom <= 0.5"]).exits(0);
    find(&["--gate", "box.top > 0.5"]).exits(1);
    find(&["--gate", "box.confidence > 0.5"]).exits(3);
}

#[test]
fn each_provider_gets_its_own_form_or_nothing() {
    let jev = Sandbox::new().with("CLOUDFLARE_ACCOUNT_ID", "a1");
    jev.write("shot.png", picture(400, 300, ImageFormat::Png))
        .write("q.yaml", PHOTO);
    let preview = |provider| {
        jev.run(&[
            "ask",
            "q.yaml",
            "--bind-image",
            "photo=shot.png",
            "--dry-run",
            "--provider",
            provider,
        ])
    };
    let input = &preview("cloudflare").json()["input"];
    assert_eq!(input["state"]["photo"], asset(input).0);
    let body = preview("openrouter").json();
    assert_eq!(
        (&body["state"][0], &body["assets"]),
        (&json!({"photo": "(image 1)"}), &Value::Null)
    );
    assert!(
        body["state"][1]["image_url"]["url"]
            .as_str()
            .unwrap()
            .starts_with("data:image/png;base64,iVBOR")
    );
    jev.run(&[
        "noul",
        "Q?",
        "--image",
        "shot.png",
        "--provider",
        "cloudflare",
        "--model",
        "@cf/cloudflare/clef",
        "--dry-run",
    ])
    .fails(2, "only to Jev");
    for provider in ["vercel", "chat", "local"] {
        jev.run(&["noul", "Q?", "--image", "shot.png", "--provider", provider])
            .fails(2, "cannot take images");
    }
    for provider in ["openrouter", "cloudflare"] {
        jev.run(&[
            "box",
            "Where?",
            "--image",
            "shot.png",
            "--provider",
            provider,
        ])
        .fails(2, "cannot answer a box");
    }
}

#[test]
fn a_bad_image_is_refused_before_anything_is_sent() {
    let server = seeing();
    let jev = Sandbox::asking(&server);
    let (png, jpeg) = (
        picture(400, 300, ImageFormat::Png),
        picture(400, 300, ImageFormat::Jpeg),
    );
    let mut absurd = jpeg.clone();
    let frame = absurd
        .windows(2)
        .position(|pair| pair == [0xFF, 0xC0])
        .unwrap();
    absurd[frame + 5..frame + 9].fill(0xF0);
    for (bytes, message) in [
        (&b"GIF89a"[..], "not a PNG or JPEG"),
        (&png[..png.len() / 2], "damaged"),
        (&jpeg[..jpeg.len() / 2], "damaged"),
        (&absurd, "past the limit"),
    ] {
        jev.write("bad.png", bytes)
            .run(&["noul", "Q?", "--image", "bad.png"])
            .fails(2, message);
    }
    assert_eq!(server.count(), 0);
}

#[test]
fn a_folder_gate_does_not_pass_without_a_picture_of_another_kind() {
    let jev = Sandbox::asking(&seeing());
    jev.write("q.yaml", PHOTO)
        .write("scans/1.png", picture(400, 300, ImageFormat::Png));
    let gate = [
        "batch",
        "q.yaml",
        "scans",
        "--max",
        "0.3",
        "--exclude",
        "*.txt",
    ];
    for name in ["scans/a.txt", "scans/b.txt", "scans/c.txt"] {
        jev.write(name, "a note beside the pictures");
    }
    jev.run(&gate[..5]).exits(7).says("a.txt was not judged");
    assert_eq!(jev.run(&gate).exits(0).json()["file"], "scans/1.png");
    jev.write("scans/2.webp", "RIFF")
        .run(&gate)
        .exits(7)
        .says("not a PNG or JPEG");
}

#[test]
fn a_picture_is_never_sent_blank_or_cut_short() {
    let server = seeing();
    let jev = Sandbox::asking(&server);
    let ask = |name| jev.run(&["noul", "Rude?", "--image", name, "--max", "0.3"]);
    let stripes = |alpha: u8| {
        let stripe = |x: u32, _| image::Rgba([255, 255, 255, if x < 150 { alpha } else { 0 }]);
        image::RgbaImage::from_fn(300, 300, stripe)
    };
    stripes(255).save(jev.path("white.png")).unwrap();
    ask("white.png").exits(0);
    let sent = image::load_from_memory(&asset(&server.last().json()).1).unwrap();
    let sent = sent.to_rgb8();
    assert_ne!(sent.get_pixel(10, 10), sent.get_pixel(290, 10));

    stripes(0).save(jev.path("clear.png")).unwrap();
    ask("clear.png").fails(2, "transparent");
    let whole = picture(600, 600, ImageFormat::Jpeg);
    jev.write("cut.jpg", &whole[..whole.len() / 2]);
    ask("cut.jpg").fails(2, "cut.jpg");
    assert_eq!(server.count(), 1);
}

#[test]
fn a_server_of_ones_own_gets_images_as_it_takes_them() {
    for opening in ["data:image/png;base64,iVBOR", "iVBOR"] {
        let server = Server::new(move |seen| {
            match seen.json()["images"][0]
                .as_str()
                .unwrap()
                .starts_with(opening)
            {
                true => Response::new(
                    200,
                    json!({"model": "m", "answers": {"noul": {"type": "noul", "noul": 0.8}}}),
                ),
                false => Response::new(400, r#"{"error": "bad image"}"#),
            }
        });
        let jev = Sandbox::new();
        jev.write("a.png", picture(300, 300, ImageFormat::Png));
        jev.run(&[
            "noul",
            "Red?",
            "--image",
            "a.png",
            "--provider",
            "custom",
            "--base-url",
            &server.url,
        ])
        .exits(0);
        assert!(
            server.last().json()["state"]
                .to_string()
                .contains("(image 1)")
        );
    }
}
