// The phone's camera, and JPEGs of what it sees.

import { Stop } from "./table.js";

// An ideal, since a laptop or a tablet may have no other camera than the one that faces its user.
const WANTED = { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 960 }, frameRate: { ideal: 30 }, resizeMode: "none" };
const MOST_PIXELS = 1280 * 960;
const MOST_SIDE = 2048;
const QUALITY = 0.8;

export const video = document.querySelector("video");
const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d", { alpha: false });

export const track = () => video.srcObject?.getVideoTracks()[0];

// A camera that is open is kept, even while the page is hidden: iOS may ask again before reopening.
export async function openCamera() {
  if (!navigator.mediaDevices) throw new Stop("no-access");
  try {
    if (track()?.readyState !== "live") video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
    await video.play();
  } catch ({ name }) {
    throw new Stop({ NotAllowedError: "denied", NotFoundError: "no-camera" }[name] ?? "blocked");
  }
}

// Firefox before 132 and Safari before 15.4 do not tell of frames, so there the video's clock is watched.
export function onNextFrame(callback, since = video.currentTime) {
  if (video.requestVideoFrameCallback) return video.requestVideoFrameCallback(callback);
  requestAnimationFrame((now) => (video.currentTime > since && video.videoWidth ? callback(now, {}) : onNextFrame(callback, since)));
}

export function closeCamera() {
  track()?.stop();
}

// Not `toBlob`, which Chrome puts off until the page is idle.
export function jpegOfView() {
  const { videoWidth: width, videoHeight: height } = video;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)), MOST_SIDE / Math.max(width, height));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  pen.drawImage(video, 0, 0, size.width, size.height);
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
