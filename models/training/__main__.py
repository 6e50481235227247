from models.training.recipe import train

if __name__ == "__main__":
    train()
