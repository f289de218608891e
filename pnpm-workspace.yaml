packages:
  - packages/*
