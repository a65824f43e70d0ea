"""The parts that show and hear: piezo, lights, display, speaker, microphone, synthesisers."""
